import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { until } from '../lib/until.ts';
import { codex } from './codex-package.ts';

interface Message {
  id?: number;
  method?: string;
  params?: { turn?: { id: string } };
  result?: unknown;
  error?: { message: string };
}

/** The parameters of `thread/start`, such as `cwd`, `ephemeral`, `historyMode` and `config`. */
export type ThreadParams = Record<string, unknown>;

const readOnly = { sandbox: 'read-only', approvalPolicy: 'never' };

/** Plays the user's own Codex: a real `codex app-server`. It shares no code with the product that it checks. */
export class CodexDriver {
  readonly notifications: Message[] = [];
  readonly #replies = new Map<number, (reply: Message) => void>();
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #exit: Promise<unknown>;
  readonly #cwd: string;
  #stderr = '';

  /** Call `initialize` next. `command` is how Codex is started. */
  constructor(
    env: NodeJS.ProcessEnv,
    cwd: string,
    [program, ...args]: [string, ...string[]] = [codex.binary],
  ) {
    this.#cwd = cwd;
    this.#child = spawn(program, [...args, 'app-server'], { env, cwd });
    this.#exit = once(this.#child, 'exit');
    // A write to a Codex that has gone is reported by `request`, with its last words.
    this.#child.stdin.on('error', () => undefined);
    this.#child.stderr.on('data', (chunk) => (this.#stderr += String(chunk)));
    createInterface(this.#child.stdout).on('line', (line) => {
      const message = JSON.parse(line) as Message;
      if (message.method) this.notifications.push(message);
      else this.#replies.get(message.id ?? -1)?.(message);
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  async initialize(): Promise<this> {
    const clientInfo = { name: 'codex_memories_sandbox', version: '1' };
    await this.request('initialize', { clientInfo, capabilities: { experimentalApi: true } });
    this.#send({ method: 'initialized' });
    return this;
  }

  async request<Result = unknown>(method: string, params?: object): Promise<Result> {
    const id = this.#replies.size;
    const reply = new Promise<Message>((resolve) => this.#replies.set(id, resolve));
    this.#send({ id, method, params });
    const exited = this.#exit.then((): Message => ({ error: { message: `Codex exited.\n${this.#stderr}` } }));
    const { result, error } = await Promise.race([reply, exited]);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result as Result;
  }

  startThread(params: ThreadParams = {}): Promise<string> {
    return this.#open('thread/start', { cwd: this.#cwd, ...params });
  }

  resume(threadId: string, params: ThreadParams = {}): Promise<string> {
    return this.#open('thread/resume', { threadId, ...params });
  }

  fork(threadId: string, params: ThreadParams = {}): Promise<string> {
    return this.#open('thread/fork', { threadId, ...params });
  }

  /** Sends a message and waits for the end of the turn. With memories on, it starts the pipeline too. */
  async turn(threadId: string, text: string): Promise<void> {
    const input = [{ type: 'text', text, text_elements: [] }];
    const { turn } = await this.request<{ turn: { id: string } }>('turn/start', { threadId, input });
    await until('the end of a turn', () =>
      this.notifications.some(
        ({ method, params }) => method === 'turn/completed' && params?.turn?.id === turn.id,
      ),
    );
  }

  async archive(threadId: string): Promise<void> {
    await this.request('thread/archive', { threadId });
  }

  async setMode(threadId: string, mode: 'enabled' | 'disabled'): Promise<void> {
    await this.request('thread/memoryMode/set', { threadId, mode });
  }

  /** The ids of all unarchived threads, page by page, as Codex's own clients get them. */
  async listThreads(): Promise<string[]> {
    const ids: string[] = [];
    let cursor: string | null = null;
    do {
      const page: { data: { id: string }[]; nextCursor: string | null } = await this.request('thread/list', {
        cursor,
        limit: 1000,
        useStateDbOnly: true,
      });
      ids.push(...page.data.map((thread) => thread.id));
      cursor = page.nextCursor;
    } while (cursor);
    return ids;
  }

  /** Lets Codex finish writing and exit, which frees its threads and locks. */
  async close(): Promise<void> {
    this.#child.stdin.end();
    const impatience = setTimeout(() => this.#child.kill('SIGKILL'), 15_000);
    await this.#exit;
    clearTimeout(impatience);
  }

  async #open(method: string, params: ThreadParams): Promise<string> {
    const { thread } = await this.request<{ thread: { id: string } }>(method, { ...readOnly, ...params });
    return thread.id;
  }

  #send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }
}
