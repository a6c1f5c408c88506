import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cliPath } from '../../scripts/lib/paths.ts';
import { until } from '../../scripts/lib/until.ts';
import type { TestHome } from './test-home.ts';

/** A program in a real terminal, which is a tmux server of its own. It goes when the home does. */
export class TerminalUi {
  readonly #socket = join(tmpdir(), `tmux-${randomUUID().slice(0, 8)}`);

  constructor(
    private readonly home: TestHome,
    argv: string[],
  ) {
    // tmux can miss the end of its child, so a shell prints the exit code and keeps the screen up.
    const shell = ['sh', '-c', '"$@"; echo "Exit code $?"; read -r _', 'sh'];
    this.#tmux('new-session', '-d', '-x', '200', '-y', '50', '-c', home.project, '--', ...shell, ...argv);
    home.defer(() => this.hangUp());
  }

  get screen() {
    return this.#tmux('capture-pane', '-p', '-J', '-S', '-');
  }

  shows(text: RegExp) {
    return this.#until(`${text} in the terminal`, () => text.test(this.screen));
  }

  /** Keys as tmux names them. */
  press(...keys: string[]) {
    this.#tmux('send-keys', ...keys);
  }

  /** The text is pasted, since Codex takes an Enter that follows fast typing for a line break. */
  async enter(text: string, done: () => unknown) {
    await this.#until('an idle Codex', () => isIdle(this.screen));
    this.#tmux('set-buffer', text, ';', 'paste-buffer', '-p');
    await this.shows(new RegExp(`› ${text}`));
    this.#tmux('send-keys', 'Enter');
    await this.#until(`the effect of "${text}"`, done);
  }

  /** Sends a message, waits for the answer, and gives the request that the model got. */
  async say(text: string) {
    const sent = () => this.home.model.of('turn').find((request) => request.said.at(-1) === text);
    await this.enter(text, sent);
    await this.shows(new RegExp(`${text}[^]*Done\\.`));
    return sent()!;
  }

  async compact() {
    await this.enter('/compact', () => this.screen.includes('Context compacted'));
  }

  /** Gives the exit code. */
  async quit() {
    await this.enter('/quit', () => this.#exitCode() !== '');
    return Number(this.#exitCode());
  }

  /** As when the terminal's window is closed. */
  hangUp() {
    spawnSync('tmux', ['-S', this.#socket, 'kill-server']);
    rmSync(this.#socket, { force: true });
  }

  async #until(what: string, probe: () => unknown) {
    const met = await until(
      what,
      () => {
        const hasEnded = this.#exitCode() !== '';
        return probe() ? 'yes' : hasEnded && 'no';
      },
      45_000,
    ).catch((error) => error.message);
    if (met !== 'yes') throw new Error(`Waited in vain for ${what} (${met}).\n${this.screen}`);
  }

  #exitCode() {
    return /Exit code (\d+)/.exec(this.screen)?.[1] ?? '';
  }

  #tmux(...args: string[]) {
    return execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', this.#socket, ...args], {
      env: this.home.env,
      encoding: 'utf8',
    });
  }
}

/** Runs the command line in a terminal. The home must trust its project. */
export function inTerminal(home: TestHome, ...args: string[]) {
  return new TerminalUi(home, [process.execPath, cliPath, ...args]);
}

/** The footer names the model once a thread is loaded. */
export function isIdle(screen: string) {
  return screen.includes(' default · ') && !screen.includes('esc to interrupt');
}
