import type { StoreVersion } from '../protocol/core.ts';
import type { Edit } from './plan.ts';
import { type StoreView, viewFor } from './store-view.ts';

/** The stores as a plan will leave them, so that its steps can build on each other. */
export class Draft {
  readonly #edits = new Map<string, Edit>();

  constructor(private readonly views: StoreView[]) {}

  read(store: StoreVersion, file: string): Buffer | null {
    const edit = this.#edits.get(`${store}/${file}`);
    return edit ? edit.bytes : (viewFor(this.views, store)?.read(file) ?? null);
  }

  /** `null` deletes the file. */
  write(store: StoreVersion, file: string, bytes: Buffer | null): void {
    this.#edits.set(`${store}/${file}`, { store, file, bytes });
  }

  edits(): Edit[] {
    return [...this.#edits.values()];
  }
}
