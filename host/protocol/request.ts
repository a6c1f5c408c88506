import * as v from 'valibot';

/** One request's contract. `Result` exists for the compiler alone. */
export interface Request<Schema extends v.GenericSchema = v.GenericSchema, Result = unknown> {
  readonly params: Schema;
  /** It changes something that lasts. A host finishes it before it leaves, and a client that lost the answer reads it back. */
  readonly writes: boolean;
  /** It steers what Codex uses or learns, so the host refuses it while memories are off. */
  readonly steers: boolean;
  /** Its reply names memory files for people to read, so the host adds `shownFile` where a name holds a secret. */
  readonly listsFiles: boolean;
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

type Declare = <Entries extends v.ObjectEntries>(
  entries: Entries,
  options?: { steers?: boolean; listsFiles?: boolean },
) => { returns<Result>(): Request<ParamsSchema<Entries>, Result> };

function declaring(writes: boolean): Declare {
  return (entries, { steers = false, listsFiles = false } = {}) => ({
    returns: () => ({ params: v.object({ ...envelope, ...entries }), writes, steers, listsFiles }),
  });
}

/** Declares a request that saves nothing: `read({ query: v.string() }).returns<Hits>()`. */
export const read = declaring(false);
/** Declares one that does. */
export const write = declaring(true);
