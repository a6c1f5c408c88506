import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { projectRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/shell.ts';
import { makeHome, type TestHome } from '../support/index.ts';

function npm(cwd: string, ...args: string[]) {
  expect(
    run('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'], { cwd }),
  ).toBe(true);
}

/** The sources as a fresh clone has them: nothing installed, nothing built. */
function freshClone(home: TestHome) {
  const clone = join(home.root, 'clone');
  const generated = /^(?:node_modules|dist|test-results|\.git)$/;
  cpSync(projectRoot, clone, {
    recursive: true,
    filter: (path) => !generated.test(relative(projectRoot, path)),
  });
  const git = (...args: string[]) => execFileSync('git', args, { cwd: clone, env: home.env, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Sources');
  return clone;
}

async function expectToExcludeAThread(home: TestHome, binFolder: string) {
  const id = await home.addThread('Keep this out.');
  const excluded = run(join(binFolder, 'codex-memories'), ['contribute', id, 'off'], {
    cwd: home.project,
    env: home.env,
  });
  expect(excluded).toBe(true);
  expect(home.threadRow(id).memory_mode).toBe('disabled');
}

test('the command line works when installed globally from `npm pack`', async () => {
  const home = await makeHome();
  const clone = freshClone(home);
  const prefix = home.addProject('global');
  npm(clone, 'pack');
  const tarball = readdirSync(clone).find((name) => name.endsWith('.tgz'))!;
  npm(home.root, 'install', '--global', '--prefix', prefix, join(clone, tarball));

  await expectToExcludeAThread(home, existsSync(join(prefix, 'bin')) ? join(prefix, 'bin') : prefix);
});

test('the command line works when installed into a folder from a git URL', async () => {
  const home = await makeHome();
  const folder = home.addProject('tools');
  home.write(join(folder, 'package.json'), '{}');
  npm(folder, 'install', `git+${pathToFileURL(freshClone(home)).href}`);

  await expectToExcludeAThread(home, join(folder, 'node_modules', '.bin'));
});
