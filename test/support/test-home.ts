import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { text } from 'node:stream/consumers';
import { cliPath, projectRoot } from '../../scripts/lib/paths.ts';
import { Sandbox } from '../../scripts/sandbox/sandbox.ts';
import { HostClient } from './host-client.ts';
import { seed, type SeedOptions } from './seed.ts';

interface RunOptions {
  cwd?: string;
  /** Added to the sandbox's. `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
}

/** A sandbox in which the product runs too. */
export class TestHome extends Sandbox {
  /** Runs the built command line in the project. `json` is its parsed output if `--json` is among the arguments. */
  cli(...args: string[]) {
    return this.cliWith({}, ...args);
  }

  async cliWith(options: RunOptions & { input?: string }, ...args: string[]) {
    const child = this.spawnCli(args, options);
    child.stdin.end(options.input);
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    const json: any = args.includes('--json') && stdout !== '' ? JSON.parse(stdout) : undefined;
    return { code: child.exitCode, stdout, stderr, json };
  }

  /** What a command prints with `--json`. It throws unless the command succeeds. */
  async json(...args: string[]): Promise<any> {
    const { code, stderr, json } = await this.cli('--json', ...args);
    if (code !== 0) throw new Error(`"${args.join(' ')}" exited with ${code}: ${stderr}`);
    return json;
  }

  /** For a command that keeps running. It is killed when the home goes. */
  spawnCli(args: string[], { cwd = this.project, env }: RunOptions = {}) {
    const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...this.env, ...env } });
    this.defer(() => child.kill());
    return child;
  }

  /** Starts a host and initializes it. */
  connect({ cwd = this.project, env, args, params }: RunOptions & { args?: string[]; params?: object } = {}) {
    const host = new HostClient({ ...this.env, ...env }, cwd, [cliPath, ...(args ?? []), 'serve', '--stdio']);
    this.defer(() => host.close());
    return host.initialize(params);
  }

  seed(options: SeedOptions) {
    return seed(this, options);
  }

  /** Copies a folder of test/fixtures into the store. */
  plant(fixture: string) {
    cpSync(join(projectRoot, 'test', 'fixtures', fixture), this.storeRoot, { recursive: true });
  }

  /** Every path under a folder, sorted and with `/`, apart from git's. */
  files(folder = this.storeRoot) {
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => path.replaceAll(sep, '/'))
      .filter((path) => !/^\.git(?:\/|$)/.test(path))
      .toSorted();
  }
}
