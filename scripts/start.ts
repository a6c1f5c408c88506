import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import which from 'which';
import { build } from './build.ts';
import { makeDemo } from './demo/demo.ts';
import { cacheFolder, projectRoot, vsixPath } from './lib/paths.ts';
import { hasDisplay, launch, run } from './lib/shell.ts';
import { packageExtension } from './package.ts';
import { codex } from './sandbox/codex-package.ts';
import { pathWithoutNpmBins } from './sandbox/sandbox-config.ts';
import { installCodeServer, startCodeServer } from './tools/code-server.ts';
import { addSettings, profileArgs, quietSettings } from './tools/vscode-profile.ts';

interface Window {
  folder: string;
  env: NodeJS.ProcessEnv;
  /** A throwaway VS Code profile. */
  profile: string;
}

/** Opens the extension in VS Code, on the person's own Codex or else on a demo. */
export async function start(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { demo: { type: 'boolean' }, port: { type: 'string' } } });
  const env = { ...process.env, PATH: pathWithoutNpmBins() };
  const desktop = hasDisplay() ? which.sync('code', { nothrow: true }) : null;
  const hasCodex =
    which.sync('codex', { nothrow: true, path: env.PATH }) !== null || (desktop && hasCodexExtension());
  const isDemo = values.demo ?? !hasCodex;
  const folder = process.env.INIT_CWD ?? projectRoot;

  if (!desktop) installCodeServer();
  await (desktop ? build() : packageExtension());
  if (desktop && !isDemo) {
    console.log('Opening VS Code on your own Codex. For a demo, run: npm start -- --demo');
    if (!run(desktop, [`--extensionDevelopmentPath=${projectRoot}`, folder], { env })) process.exitCode = 1;
    return;
  }

  const window = { folder, env, profile: makeProfile() };
  const opened = isDemo ? await demoWindow(window) : window;
  if (!isDemo) console.log('\nThis shows your own Codex. For a demo, run: npm start -- --demo');
  await (desktop ? openDesktop(desktop, opened) : serve(opened, values.port));
  process.exit();
}

function hasCodexExtension(): boolean {
  const extensions = join(homedir(), '.vscode', 'extensions');
  return existsSync(extensions) && readdirSync(extensions).some((name) => name.startsWith('openai.chatgpt-'));
}

function makeProfile(): string {
  mkdirSync(cacheFolder, { recursive: true });
  const profile = mkdtempSync(join(cacheFolder, 'start-'));
  process.once('exit', () => rmSync(profile, { recursive: true, force: true, maxRetries: 10 }));
  addSettings(profile, { ...quietSettings, 'workbench.colorTheme': 'Dark Modern' });
  return profile;
}

async function demoWindow({ env, profile }: Window): Promise<Window> {
  console.log(`\nMaking a demo home with the real Codex ${codex.version} and a scripted model…`);
  const demo = await makeDemo(profile);
  addSettings(profile, {
    'window.title': 'DEMO with invented threads${separator}${activeEditorShort}${separator}${rootName}',
    'workbench.startupEditor': 'readme',
    'security.workspace.trust.enabled': false,
  });
  console.log(
    'This is a demo: its threads are invented, no account is used, and it is deleted when you stop it.',
  );
  console.log(
    `Its command line: node dist/cli.js --home "${demo.path}" --codex "${codex.binary}" threads --all`,
  );
  const { PATH, CODEX_HOME, HTTPS_PROXY, NO_PROXY } = demo.env;
  return {
    profile,
    folder: demo.project,
    env: { ...env, PATH, CODEX_HOME, HTTPS_PROXY, NO_PROXY, CODEX_SQLITE_HOME: undefined },
  };
}

/** The scripted model lives in this process, which therefore stays until the window closes. */
async function openDesktop(code: string, { folder, env, profile }: Window): Promise<void> {
  const args = [...profileArgs(profile), `--extensionDevelopmentPath=${projectRoot}`, '--wait', folder];
  await Promise.race([once(launch(code, args, { env }), 'exit'), interrupted()]);
}

async function serve(window: Window, port: string | undefined): Promise<void> {
  const password = randomBytes(12).toString('base64url');
  const server = await startCodeServer({ ...window, password, port, vsix: vsixPath });
  console.log(`\n  Open      ${server.url}\n  Password  ${password}\n\nCtrl+C stops it.`);
  await interrupted();
  await server.stop();
}

/** The handlers stay, since npm passes on a Ctrl+C that this process has already had. */
function interrupted(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
    // A signal to npm alone ends the shell in between, and never gets here.
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve('orphaned'), 500);
  });
}
