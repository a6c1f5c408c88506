import type * as v from 'valibot';
import type { Message } from '../protocol/messages.ts';
import type { Request, ResultOf } from '../protocol/request.ts';
import type { Host } from './host.ts';

/** One request while it runs. */
export interface Call {
  readonly host: Host;
  /** The project whose config applies, absolute. */
  readonly cwd: string;
  readonly signal: AbortSignal;
  readonly progress: (message: Message) => void;
}

type Handler<R extends Request> = (
  params: v.InferOutput<R['params']>,
  call: Call,
) => ResultOf<R> | Promise<ResultOf<R>>;

export type Handlers<Requests extends Record<keyof Requests, Request>> = {
  [Method in keyof Requests]: Handler<Requests[Method]>;
};
