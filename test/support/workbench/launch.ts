import { _electron, chromium, type Page } from 'playwright-core';
import { projectRoot, vsixPath } from '../../../scripts/lib/paths.ts';
import { run } from '../../../scripts/lib/shell.ts';
import { startCodeServer } from '../../../scripts/tools/code-server.ts';
import { installTestVsCode } from '../../../scripts/tools/test-vscode.ts';
import { profileArgs } from '../../../scripts/tools/vscode-profile.ts';

interface Launch {
  profile: string;
  /** A folder or a .code-workspace file. */
  folder: string;
  env: Record<string, string>;
  flags: string[];
  defer: (cleanup: () => unknown) => void;
}

const vsix = process.env.TEST_VSIX ? vsixPath : undefined;
const viewport = { width: 1440, height: 1000 };
const offline = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Opens a VS Code window that has the extension. */
export async function launch(options: Launch): Promise<Page> {
  const vscode = await installTestVsCode();
  return vscode.kind === 'desktop'
    ? launchDesktop(vscode.executable, options)
    : launchInBrowser(vscode.chromium, options);
}

async function launchInBrowser(executablePath: string, { profile, folder, env, flags, defer }: Launch) {
  const [server, browser] = await Promise.all([
    startCodeServer({ profile, env, vsix, flags }).then((started) => (defer(started.stop), started)),
    chromium
      .launch({ executablePath, args: offline })
      .then((started) => (defer(() => started.close()), started)),
  ]);
  const page = await browser.newPage({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  const checkout = ['extensionDevelopmentPath', `vscode-remote://${new URL(server.url).host}${projectRoot}`];
  const query = new URLSearchParams({
    [folder.endsWith('.code-workspace') ? 'workspace' : 'folder']: folder,
    payload: JSON.stringify(vsix ? [] : [checkout]),
  });
  await page.goto(`${server.url}?${query.toString()}`, { waitUntil: 'commit', timeout: 120_000 });
  return page;
}

async function launchDesktop(executablePath: string, { profile, folder, env, flags, defer }: Launch) {
  if (vsix) {
    const { resolveCliPathFromVSCodeExecutablePath: cliOf } = await import('@vscode/test-electron');
    const installed = run(cliOf(executablePath), [...profileArgs(profile), '--install-extension', vsix]);
    if (!installed) throw new Error(`VS Code could not install ${vsix}.`);
  }
  const display = Object.entries(process.env).filter(([name]) =>
    /DISPLAY$|^XAUTHORITY$|^XDG_RUNTIME_DIR$/.test(name),
  );
  const app = await _electron.launch({
    executablePath,
    env: { ...(Object.fromEntries(display) as Record<string, string>), ...env, VSCODE_CLI: '1' },
    args: [
      ...profileArgs(profile),
      ...(vsix ? [] : [`--extensionDevelopmentPath=${projectRoot}`]),
      ...flags,
      '--no-sandbox',
      '--disable-updates',
      '--skip-release-notes',
      '--use-inmemory-secretstorage',
      folder,
    ],
  });
  defer(() => app.close());
  const page = await app.firstWindow();
  await page.setViewportSize(viewport);
  return page;
}
