import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { causeOf, errnoOf, Failure } from '../host/protocol/failure.ts';
import type { CommandLine } from './command-line.ts';
import { type Exit, linesOf } from './diagnosis.ts';
import { framesOnly } from './frames.ts';

const keptOutput = 32_000;
const logDelayMs = 100;
/** A child of the process may keep its pipes open for good. */
const drainMs = 300;
const terminateAfterMs = 2000;
/** Longer than a host takes to finish its writes. */
const killAfterMs = 35_000;

/** A running launch command: the local host itself, or what leads to a configured one. */
export class HostProcess {
  readonly input: Writable;
  readonly frames: Readable;
  readonly exited: Promise<Exit>;
  /** How often anything has arrived. */
  signsOfLife = 0;

  readonly #child: ChildProcessWithoutNullStreams;
  #output = '';
  #unlogged = '';

  static async start(
    [program = '', ...args]: CommandLine,
    env: NodeJS.ProcessEnv,
    log: (line: string) => void,
  ): Promise<HostProcess> {
    try {
      const child = spawn(program, args, {
        // Never the workspace, which could then supply a program.
        cwd: homedir(),
        env: { ...process.env, ...env },
        // With no terminal to ask on, a prompt fails instead of waiting unseen.
        detached: process.platform !== 'win32',
        windowsHide: true,
      });
      await once(child, 'spawn');
      return new HostProcess(child, log);
    } catch (error) {
      const cause = errnoOf(error) ?? causeOf(error);
      const passing = ['EAGAIN', 'EMFILE', 'ENFILE', 'ENOMEM'].includes(cause);
      throw new Failure(
        passing ? { code: 'host-stopped', cause } : { code: 'launcher-missing', program, cause },
      );
    }
  }

  private constructor(
    child: ChildProcessWithoutNullStreams,
    private readonly log: (line: string) => void,
  ) {
    this.#child = child;
    // The exit tells why a pipe broke.
    this.input = child.stdin.on('error', () => undefined);
    this.frames = child.stdout.pipe(framesOnly((noise) => this.#keep(noise.toString())));
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', () => this.signsOfLife++);
    this.exited = this.#exit();
  }

  /** A banner from the start would be no cause for a later end. */
  forgetOutput(): void {
    this.#output = '';
  }

  /** The end of its input is a host's cue to leave. The signals are for a link that no longer carries it. */
  stop(): void {
    this.input.end();
    setTimeout(() => this.#child.kill(), terminateAfterMs).unref();
    setTimeout(() => this.#child.kill('SIGKILL'), killAfterMs).unref();
  }

  async #exit(): Promise<Exit> {
    const closed = new Promise((resolve) => this.#child.once('close', resolve));
    await new Promise((resolve) => this.#child.once('exit', resolve));
    await Promise.race([closed, sleep(drainMs)]);
    for (const stream of [this.#child.stdout, this.#child.stderr, this.frames]) stream.destroy();
    return {
      status: this.#child.signalCode ?? this.#child.exitCode ?? 0,
      output: await masked(this.#output),
    };
  }

  /** Output is logged in batches, so that a secret which spans lines or chunks is seen whole. */
  #keep(text: string): void {
    this.#output = (this.#output + text).slice(-keptOutput);
    if (this.#unlogged === '') setTimeout(() => void this.#flush(), logDelayMs);
    this.#unlogged = (this.#unlogged + text).slice(0, keptOutput);
  }

  async #flush(): Promise<void> {
    const text = linesOf(this.#unlogged).join('\n');
    this.#unlogged = '';
    if (text) this.log(await masked(text));
  }
}

/** What ssh, a shell or a dying host prints has passed no host that could mask it. */
async function masked(text: string): Promise<string> {
  if (text === '') return text;
  // oxlint-disable-next-line no-restricted-imports -- a pure function, and the only one borrowed from the host
  const { maskSecrets } = await import('../host/secrets/mask.ts');
  return maskSecrets(stripVTControlCharacters(text));
}
