import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { createMessageConnection, type MessageConnection, ResponseError } from 'vscode-jsonrpc/node';
import { version } from '../../package.json';
import { createPrivateFolder } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { causeOf, Failure } from '../protocol/failure.ts';
import { LineReader, LineWriter } from './line-transport.ts';
import { requireSupportedCodex } from './version.ts';

const answerTimeoutMs = 60_000;
const exitTimeoutMs = 5000;

/** One running `codex app-server`. Long work starts its own; short calls share one through `appServer`. */
export class AppServerProcess {
  readonly events = new EventEmitter<{ notification: [method: string, params: unknown] }>();
  /** Resolves, with the cause, once the process is gone. */
  readonly exited: Promise<string>;

  readonly #child: ChildProcessWithoutNullStreams;
  readonly #connection: MessageConnection;

  static async start(host: Host): Promise<AppServerProcess> {
    const codex = await requireSupportedCodex(host);
    const server = new AppServerProcess(host, codex.executable);
    try {
      await server.request('initialize', {
        clientInfo: { name: 'codex_memories', version },
        capabilities: { experimentalApi: true },
      });
      await server.#connection.sendNotification('initialized');
      return server;
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  private constructor(host: Host, executable: string) {
    createPrivateFolder(host.home);
    // Started in the home, it reads no project's files until a request names one.
    this.#child = spawn(executable, ['app-server'], {
      cwd: host.home,
      env: { ...host.env, CODEX_HOME: host.home },
      windowsHide: true,
    });
    this.#connection = createMessageConnection(
      new LineReader(this.#child.stdout),
      new LineWriter(this.#child.stdin),
    );
    this.#connection.onNotification(
      (method, params) => void this.events.emit('notification', method, params),
    );
    this.#connection.listen();
    this.exited = causeOfExit(this.#child).finally(() => this.#connection.dispose());
  }

  /** Fails with `codex-refused`, whose `cause` is Codex's own text, or with `codex-stopped`. */
  async request<Result = unknown>(
    method: string,
    params: object,
    patienceMs = answerTimeoutMs,
  ): Promise<Result> {
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), patienceMs);
    try {
      return await this.#connection.sendRequest<Result>(method, params);
    } catch (error) {
      const refused = error instanceof ResponseError && this.running;
      throw new Failure(
        refused
          ? { code: 'codex-refused', cause: causeOf(error) }
          : { code: 'codex-stopped', cause: await this.stop() },
      );
    } finally {
      clearTimeout(timer);
    }
  }

  get running(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  stop(): Promise<string> {
    this.#child.stdin.end();
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), exitTimeoutMs);
    return this.exited.finally(() => clearTimeout(timer));
  }
}

function causeOfExit(child: ChildProcessWithoutNullStreams): Promise<string> {
  let tail = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (tail = (tail + text).slice(-2000)));
  return new Promise((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('exit', (code, signal) => {
      resolve(signal ?? (stripVTControlCharacters(tail).trim().split('\n').at(-1) || `exit ${code}`));
    });
  });
}
