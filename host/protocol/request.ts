import * as v from 'valibot';

/** One request's contract. `Result` exists for the compiler alone. */
export interface Request<Schema extends v.GenericSchema = v.GenericSchema, Result = unknown> {
  readonly params: Schema;
  /** It steers what Codex uses or learns, so the host refuses it while memories are off. */
  readonly steers: boolean;
  readonly result?: Result;
}

export type ParamsOf<R extends Request> = v.InferInput<R['params']>;
export type ResultOf<R extends Request> = Exclude<R['result'], undefined>;

/** What every request may carry beside its own parameters. */
const envelope = {
  /** The project whose config applies; the host's own folder if left out or null. */
  cwd: v.nullish(v.string()),
  /** Asks for `memories/progress` notifications under this token. */
  progressToken: v.optional(v.string()),
};

type ParamsSchema<Entries extends v.ObjectEntries> = v.ObjectSchema<typeof envelope & Entries, undefined>;

/** Declares a request: `request({ query: v.string() }).returns<Hits>()`. */
export function request<Entries extends v.ObjectEntries>(
  entries: Entries,
  { steers = false }: { steers?: boolean } = {},
): { returns<Result>(): Request<ParamsSchema<Entries>, Result> } {
  return { returns: () => ({ params: v.object({ ...envelope, ...entries }), steers }) };
}
