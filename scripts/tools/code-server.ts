import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { cacheFolder } from '../lib/paths.ts';
import { MissingTool, run } from '../lib/shell.ts';
import { until } from '../lib/until.ts';
import { profileArgs } from './vscode-profile.ts';

const version = '4.114.0';

interface CodeServerOptions {
  profile: string;
  env: NodeJS.ProcessEnv;
  /** Without one, anyone on this machine can connect. */
  password?: string;
  /** A .vsix to install first. */
  vsix?: string;
  /** What the bare address opens. */
  folder?: string;
  /** Any free one by default. */
  port?: string;
  /** More arguments for VS Code. */
  flags?: string[];
}

interface CodeServer {
  url: string;
  stop: () => Promise<void>;
}

/** The command that starts code-server, which is installed from conda-forge if need be. */
export function installCodeServer(): [string, ...string[]] {
  const prefix = process.env.CODE_SERVER ?? join(cacheFolder, `code-server-${version}`);
  // The package's own launcher would take the first Node on PATH, which may be too old for it.
  const entry = join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  const command: [string, string] = [join(prefix, 'bin', 'node'), entry];
  if (existsSync(entry)) return command;

  const args = [
    'create',
    '-q',
    '-y',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    `code-server=${version}`,
  ];
  const installer = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (installer && !process.env.CODE_SERVER) {
    console.log(`Installing code-server ${version} into ${prefix}`);
    if (run(installer, args)) return command;
  }
  const onPath = which.sync('code-server', { nothrow: true });
  if (onPath) return [onPath];
  throw new MissingTool(`code-server is missing. Install micromamba, then run: micromamba ${args.join(' ')}`);
}

/** Serves VS Code on loopback. */
export async function startCodeServer({
  profile,
  password,
  vsix,
  ...options
}: CodeServerOptions): Promise<CodeServer> {
  const [program, ...entry] = installCodeServer();
  const config = join(profile, 'code-server.yaml');
  mkdirSync(profile, { recursive: true });
  writeFileSync(config, password ? `auth: password\npassword: "${password}"\n` : 'auth: none\n', {
    mode: 0o600,
  });
  const args = [...entry, '--config', config, ...profileArgs(profile)];
  // VSCODE_CLI keeps a login shell's PATH from replacing the given one, and the empty gallery keeps it offline.
  const env = { ...options.env, VSCODE_CLI: '1', EXTENSIONS_GALLERY: '{}' };
  if (vsix) await promisify(execFile)(program, [...args, '--install-extension', vsix], { env });

  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'];
  const server = spawn(
    program,
    [
      ...args,
      ...quiet,
      ...(options.flags ?? []),
      '--bind-addr',
      `127.0.0.1:${options.port ?? 0}`,
      ...(options.folder ? [options.folder] : []),
    ],
    { env, detached: true },
  );
  const exit = once(server, 'exit');
  let output = '';
  for (const stream of [server.stdout, server.stderr])
    stream.on('data', (chunk) => (output += String(chunk)));
  const signal = (): void => {
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGTERM');
  };
  process.once('exit', signal);

  const url = await until('code-server to listen', () => {
    if (server.exitCode !== null) throw new Error(`code-server stopped:\n${output}`);
    return /HTTP server listening on (\S+)/.exec(output)?.[1];
  });
  const stop = async (): Promise<void> => {
    process.off('exit', signal);
    signal();
    await exit;
  };
  return { url, stop };
}
