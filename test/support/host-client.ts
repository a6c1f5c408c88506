import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import { until } from '../../scripts/lib/until.ts';

/** Speaks the protocol to a built host, as an editor would. */
export class HostClient {
  readonly notifications: { method: string; params: any }[] = [];
  readonly process;
  readonly connection;
  stderr = '';
  readonly #exit;

  /** Call `initialize` next. `argv` is Node's, and `through` a command that runs Node. */
  constructor(env: NodeJS.ProcessEnv, cwd: string, argv: string[], through: string[] = []) {
    const [program, ...args] = [...through, process.execPath, ...argv];
    this.process = spawn(program, args, { env, cwd });
    this.process.stderr.on('data', (chunk) => (this.stderr += String(chunk)));
    this.connection = createMessageConnection(
      new StreamMessageReader(this.process.stdout),
      new StreamMessageWriter(this.process.stdin),
    );
    this.#exit = once(this.process, 'close').then(() => this.connection.dispose());
    this.connection.onNotification((method, params) => void this.notifications.push({ method, params }));
    this.connection.listen();
  }

  async initialize(params: object = {}) {
    await this.request('initialize', { processId: null, rootUri: null, capabilities: {}, ...params });
    await this.notify('initialized');
    return this;
  }

  request<Result = any>(method: string, params: object = {}): Promise<Result> {
    return this.connection.sendRequest(method, params);
  }

  notify(method: string, params: object = {}) {
    return this.connection.sendNotification(method, params);
  }

  /** The parameters of each notification of that method so far. */
  received(method: string): any[] {
    return this.notifications.filter((entry) => entry.method === method).map((entry) => entry.params);
  }

  /** Does `action`, then waits for a notification that came after its start. */
  async after(action: () => unknown, method = 'memories/changed'): Promise<any> {
    const earlier = this.received(method).length;
    await action();
    await until(`the notification ${method}`, () => this.received(method).length > earlier);
    return this.received(method)[earlier];
  }

  async close() {
    this.process.stdin.end();
    const impatience = setTimeout(() => this.process.kill('SIGKILL'), 15_000);
    await this.#exit;
    clearTimeout(impatience);
  }
}
