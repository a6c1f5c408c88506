import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { Host } from '../core/host.ts';
import { callMethod } from '../methods.ts';
import type { HostOptions } from '../protocol/core.ts';
import { Failure } from '../protocol/failure.ts';
import { type Message, say } from '../protocol/messages.ts';
import type { Method, Params, Result } from '../protocol/requests.ts';
import { terminalJson, terminalText } from './output.ts';

interface GlobalFlags {
  home?: string;
  cwd?: string;
  codex?: string;
  json?: boolean;
}

type Lines = string | readonly string[];

/** What a command needs: the same methods that the server offers, and a way to talk to the user. */
export class Cli {
  readonly #program: Command;
  readonly #interrupt = new AbortController();
  #host: Host | undefined;

  constructor(program: Command) {
    this.#program = program;
  }

  get json(): boolean {
    return this.#program.opts<GlobalFlags>().json ?? false;
  }

  get hostOptions(): HostOptions {
    const { home, cwd, codex } = this.#program.opts<GlobalFlags>();
    return { home, cwd, codexPath: codex };
  }

  get host(): Host {
    if (!this.#host) {
      this.#host = new Host(this.hostOptions);
      this.#host.events.on('notice', (message) => this.note(say(message)));
    }
    return this.#host;
  }

  /** The first Ctrl+C cancels the call, and a second ends the process. */
  async call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    const cancel = (): void => this.#interrupt.abort();
    const progress = (message: Message): void => this.note(say(message));
    process.once('SIGINT', cancel);
    try {
      return (await callMethod(this.host, method, params, {
        signal: this.#interrupt.signal,
        progress,
      })) as Result<M>;
    } finally {
      process.off('SIGINT', cancel);
    }
  }

  /** Prints `result` under `--json`, else its description for people. */
  print(result: unknown, describe: () => Lines): void {
    process.stdout.write(`${this.json ? terminalJson(result) : joined(describe())}\n`);
  }

  /** For people, on stderr, where it can't disturb a script that reads the result. */
  note(lines: Lines): void {
    process.stderr.write(`${joined(lines)}\n`);
  }

  /** Returns only on a yes. With neither a terminal nor `--yes` it is bad usage. */
  async confirm(question: Lines, { yes }: { yes?: boolean }): Promise<void> {
    if (yes) return;
    if (!process.stdin.isTTY)
      this.badUsage(t('This needs a confirmation. Run it in a terminal, or add --yes.'));
    const answer = await this.ask(`${joined(question)} [y/N]`);
    if (!/^y(?:es)?$/i.test(answer)) throw new Failure({ code: 'cancelled' });
  }

  /** One line from the terminal, trimmed, and in ASCII if an input method made it wide. Ctrl+C and Ctrl+D cancel. */
  async ask(question: string): Promise<string> {
    const { createInterface } = await import('node:readline');
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const answer = await new Promise<string | undefined>((resolve) => {
      terminal.once('close', resolve).question(`${joined(question)} `, resolve);
    });
    terminal.close();
    if (answer !== undefined) return answer.normalize('NFKC').trim();
    this.note('');
    throw new Failure({ code: 'cancelled' });
  }

  badUsage(message: string): never {
    return this.#program.error(message);
  }

  async close(): Promise<void> {
    await this.#host?.close();
  }
}

function joined(lines: Lines): string {
  return terminalText(typeof lines === 'string' ? lines : lines.join('\n'));
}
