import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { until } from '../lib/until.ts';
import { defaultReply, sendReply, type Reply } from './model-reply.ts';
import { parseRequest, type ModelRequest, type RequestKind } from './model-request.ts';

/** Returning nothing gives the default answer. */
type Script = (request: ModelRequest) => Reply | undefined | Promise<Reply | undefined>;

interface Hold {
  /** Resolves once Codex is waiting for the model. */
  reached: () => Promise<ModelRequest>;
  release: () => void;
}

/** The turn that only serves to start the pipeline. It is neither recorded nor scripted. */
export const carrierPrompt = 'Start the memory pipeline.';

/** Stands in for the model on loopback. It is the only part of Codex's world that isn't real. */
export class ScriptedModel {
  readonly requests: ModelRequest[] = [];
  /** Answers to other paths than the model's, such as the account's quota, by path. */
  readonly routes = new Map<string, unknown>();
  readonly #scripts = new Map<RequestKind, Script>();
  readonly #gates = new Map<RequestKind, Promise<unknown>>();
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
  });

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.#server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  of(kind: RequestKind): ModelRequest[] {
    return this.requests.filter((request) => request.kind === kind);
  }

  /** Answers every later request of a kind this way. Without an answer, the default returns. */
  on(kind: RequestKind, answer?: Reply | Script): void {
    this.#scripts.set(kind, typeof answer === 'function' ? answer : () => answer);
  }

  /** Keeps Codex waiting for its answers of a kind until they are released. */
  hold(kind: RequestKind): Hold {
    const earlier = this.of(kind).length;
    const gate = new AbortController();
    this.#gates.set(kind, once(gate.signal, 'abort'));
    return {
      reached: () => until(`a request of the kind ${kind}`, () => this.of(kind)[earlier]),
      release: () => gate.abort(),
    };
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (incoming.url !== '/v1/responses') {
      const routed = this.routes.get(incoming.url ?? '');
      response
        .writeHead(routed ? 200 : 404, { 'content-type': 'application/json' })
        .end(JSON.stringify(routed));
      return;
    }
    const request = parseRequest(incoming.headers, await text(incoming));
    if (request.said[0] === carrierPrompt) return sendReply(response, request, {});
    this.requests.push(request);
    await this.#gates.get(request.kind);
    const scripted = await this.#scripts.get(request.kind)?.(request);
    await sendReply(response, request, scripted ?? defaultReply(request));
  }
}
