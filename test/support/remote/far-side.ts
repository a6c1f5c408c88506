import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { dirname, join, relative } from 'node:path';
import which from 'which';
import { projectRoot } from '../../../scripts/lib/paths.ts';
import { MissingTool } from '../../../scripts/lib/shell.ts';
import { until } from '../../../scripts/lib/until.ts';
import { codex } from '../../../scripts/sandbox/codex-package.ts';
import { installCodeServer } from '../../../scripts/tools/code-server.ts';
import type { TestHome } from '../test-home.ts';
import { Relay } from './relay.ts';

/** The far side is built from Linux's namespaces and /proc. */
export const hasFarSide = process.platform === 'linux';

export function nodeWithSqlite() {
  return process.getBuiltinModule('node:sqlite') ? process.execPath : installCodeServer()[0];
}

export function writeScript(path: string, body: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

export function linkNode(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(nodeWithSqlite(), path);
  return path;
}

/** The ids of the streamed hosts that serve a home. */
export function hostsServing(home: TestHome) {
  const read = (pid: string, file: string) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0');
    } catch {
      return [];
    }
  };
  return readdirSync('/proc')
    .filter((pid) => read(pid, 'cmdline')[1] === '--no-warnings')
    .filter((pid) => read(pid, 'environ').includes(`HOME=${home.root}`))
    .map(Number);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function makeKey(path: string, passphrase = '') {
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', path]);
  return readFileSync(`${path}.pub`, 'utf8');
}

/**
 * A real sshd on loopback, whose sessions have that home. They print a banner, and have Node only where nvm puts it.
 * With `isolated` they see neither this machine's processes nor this project's files.
 */
export async function startFarSide(home: TestHome, { isolated = false } = {}) {
  const folder = home.addProject('sshd');
  const file = (name: string) => join(folder, name);
  const hostKey = makeKey(file('host'));
  writeFileSync(file('authorized'), makeKey(file('key')) + makeKey(file('locked key'), 'a passphrase'));
  writeFileSync(file('empty'), '');
  linkNode(join(home.root, '.nvm/versions/node/v22/bin/node'));

  const codexFolder = dirname(dirname(codex.binary));
  const codexThere = isolated
    ? join(home.addProject('codex'), relative(codexFolder, codex.binary))
    : codex.binary;
  const session = writeScript(
    file('session'),
    `echo 'Welcome!'; printf 'no line end'; cd
     if [ -t 0 ] || [ ! -e '${file('requests')}' ]; then exec sh -c "$SSH_ORIGINAL_COMMAND"; fi
     tee -a '${file('requests')}' | sh -c "$SSH_ORIGINAL_COMMAND"`,
  );
  const hide = writeScript(
    file('hide'),
    `mount --bind '${codexFolder}' "$HOME/codex" && mount -t tmpfs none '${projectRoot}' && exec '${session}'`,
  );
  const env = { ...home.env, PATH: `${dirname(codexThere)}:/usr/bin:/bin` };
  const port = await freePort();
  await startSshd(home, file('empty'), {
    Port: port,
    ListenAddress: '127.0.0.1',
    HostKey: file('host'),
    AuthorizedKeysFile: file('authorized'),
    ForceCommand: isolated ? `unshare --map-root-user --pid --fork --mount-proc ${hide}` : session,
    SetEnv: Object.entries(env)
      .map(([name, value]) => `"${name}=${value}"`)
      .join(' '),
    PidFile: 'none',
    StrictModes: 'no',
    UsePAM: 'no',
    PasswordAuthentication: 'no',
    KbdInteractiveAuthentication: 'no',
    PermitUserRC: 'no',
    DisableForwarding: 'yes',
  });

  const relay = new Relay(port);
  const relayPort = await relay.listen();
  home.defer(() => relay.close());
  writeFileSync(file('known_hosts'), `[127.0.0.1]:${relayPort} ${hostKey}`);
  const defaults = {
    HostName: '127.0.0.1',
    Port: relayPort,
    User: userInfo().username,
    IdentityFile: file('key'),
    IdentitiesOnly: 'yes',
    IdentityAgent: 'none',
    UserKnownHostsFile: file('known_hosts'),
  };
  return {
    relay,
    relayPort,
    file,
    /** A block for an ssh config. */
    sshConfig: (alias: string, changes: object = {}) =>
      `Host ${alias}\n${Object.entries({ ...defaults, ...changes })
        .map(([key, value]) => `  ${key} "${value}"\n`)
        .join('')}`,
    /** From the next login on, keeps what clients send. Gives a reader of the methods that they requested. */
    recordRequests: () => {
      writeFileSync(file('requests'), '');
      return () =>
        [...readFileSync(file('requests'), 'latin1').matchAll(/"id":\d+,"method":"([^"]+)"/g)].map(
          (match) => match[1],
        );
    },
  };
}

export type FarSide = Awaited<ReturnType<typeof startFarSide>>;

/** ssh finds its config by the account, not by $HOME. Gives a folder for PATH whose `ssh` reads that home's instead. */
export function useSshConfig(home: TestHome, config: string) {
  const path = join(home.root, '.ssh', 'config');
  home.write(path, config);
  return dirname(
    writeScript(join(home.root, 'ssh-bin', 'ssh'), `exec '${which.sync('ssh')}' -F '${path}' "$@"`),
  );
}

async function startSshd(home: TestHome, config: string, options: object) {
  const sshd = which.sync('sshd', { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
  if (!sshd) throw new MissingTool('sshd is missing. Run: sudo apt-get install openssh-server');
  if (process.getuid?.() === 0 && !existsSync('/run/sshd')) mkdirSync('/run/sshd', { mode: 0o755 });
  const args = Object.entries(options).flatMap(([key, value]) => ['-o', `${key}=${value}`]);
  const server = spawn(sshd, ['-D', '-e', '-f', config, ...args]);
  home.defer(() => server.kill());
  let output = '';
  server.stderr.on('data', (chunk) => (output += String(chunk)));
  await until('sshd to listen', () => {
    if (server.exitCode !== null) throw new Error(`sshd stopped:\n${output}`);
    return output.includes('Server listening');
  });
}
