/** Keeps one value for as long as its key stays the same. */
export class Memo<Value> {
  #kept: { key: string; value: Value } | undefined;

  /** `compute` is given the value that it replaces, so that it can reuse parts of it. */
  get(key: string, compute: (previous: Value | undefined) => Value): Value {
    if (this.#kept?.key !== key) this.#kept = { key, value: compute(this.#kept?.value) };
    return this.#kept.value;
  }
}
