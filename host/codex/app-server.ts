import { type Host, perHost } from '../core/host.ts';
import { AppServerProcess } from './app-server-process.ts';

const idleMs = 3000;
/** Past 128 requests in flight, Codex drops some without a reply. */
const mostInFlight = 64;

/** The host's `codex app-server` for short calls: started by the first, stopped when none follows. */
class SharedAppServer {
  readonly #host: Host;
  readonly #waiting: (() => void)[] = [];
  #process: Promise<AppServerProcess> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #inFlight = 0;

  constructor(host: Host) {
    this.#host = host;
    host.onClose(() => this.stop());
  }

  async request<Result = unknown>(method: string, params: object): Promise<Result> {
    clearTimeout(this.#idleTimer);
    if (this.#inFlight++ >= mostInFlight) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await (await this.#started()).request<Result>(method, params);
    } finally {
      this.#waiting.shift()?.();
      if (--this.#inFlight === 0) this.#idleTimer = setTimeout(() => void this.stop(), idleMs).unref();
    }
  }

  async stop(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const stopping = this.#process;
    this.#process = undefined;
    await (await stopping?.catch(() => undefined))?.stop();
  }

  #started(): Promise<AppServerProcess> {
    if (this.#process) return this.#process;
    const starting = AppServerProcess.start(this.#host);
    const forget = (): void => {
      if (this.#process === starting) this.#process = undefined;
    };
    starting.then((server) => server.exited).then(forget, forget);
    return (this.#process = starting);
  }
}

export const appServer = perHost((host) => new SharedAppServer(host));
