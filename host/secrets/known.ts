import { type StoreFile, storeFiles } from '../codex/store-files.ts';
import { storeRoots } from '../codex/stores.ts';
import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import { reasonOf } from '../protocol/failure.ts';
import { readableDismissals } from './dismissed.ts';
import { findSecrets } from './find.ts';
import { Literals } from './literals.ts';
import { maskSlice } from './mask.ts';
import { mergeRanges, type SecretRange } from './range.ts';
import { scanFiles, secretsOf } from './scan.ts';
import { CutSlugs, slugsOf } from './slugs.ts';

/**
 * The secrets that the scan has found in either store. A label in one file gives a password away, and
 * another file or a thread's title may have it without one.
 */
export class KnownSecrets {
  readonly #literals: Literals;
  readonly #cutSlugs: CutSlugs;
  readonly #names = new Map<string, string>();
  readonly #inFiles = new WeakMap<StoreFile, readonly SecretRange[]>();

  constructor(
    private readonly host: Host,
    values: readonly string[],
  ) {
    const slugs = values.flatMap(slugsOf);
    this.#literals = new Literals([...values, ...slugs]);
    this.#cutSlugs = new CutSlugs(slugs);
  }

  /** Where these values stand in a text, also as a file's name spells them. */
  find(text: string): SecretRange[] {
    const spans = [...this.#literals.find(text), ...this.#cutSlugs.find(text)];
    return mergeRanges(spans.map((span) => ({ ...span, rule: 'password' })));
  }

  /** Masks these values alone, in a text that the rules have been through. */
  hide(text: string): string {
    return maskSlice(text, this.find(text));
  }

  /** Masks these values and whatever the rules find. */
  mask(text: string): string {
    return maskSlice(text, mergeRanges([...findSecrets(text), ...this.find(text)]));
  }

  /** `mask` for a file's name, which many rows of a list share. */
  maskName(file: string): string {
    const masked = this.#names.get(file) ?? this.mask(file);
    this.#names.set(file, masked);
    return masked;
  }

  /** All that is to be masked in a file. */
  inFile(file: StoreFile): readonly SecretRange[] {
    const secrets =
      this.#inFiles.get(file) ?? mergeRanges([...secretsOf(this.host, file), ...this.find(file.text)]);
    this.#inFiles.set(file, secrets);
    return secrets;
  }

  maskFile(file: StoreFile): string {
    return maskSlice(file.text, this.inFile(file));
  }
}

const valuesByListing = perHost(() => new WeakMap<readonly StoreFile[], string[]>());
const latest = perHost(() => new Memo<KnownSecrets>());

/** The same object while the values stay the same. Ask once a request: it lists both stores. */
export function knownSecrets(host: Host): KnownSecrets {
  const found = listingsOf(host).flatMap((files) => valuesIn(host, files));
  const isDismissed = found.length > 0 ? readableDismissals(host) : undefined;
  const values = found.filter((value) => !isDismissed?.(value));
  return latest(host).get(values.join('\0'), () => new KnownSecrets(host, values));
}

/** Does the scanning for `knownSecrets` ahead of it, and lets other requests through as it goes. */
export async function scanAhead(host: Host, signal?: AbortSignal): Promise<void> {
  const unscanned = listingsOf(host).filter((files) => !valuesByListing(host).has(files));
  await scanFiles(host, unscanned.flat(), signal);
}

function valuesIn(host: Host, files: readonly StoreFile[]): string[] {
  const inFile = (file: StoreFile): string[] =>
    secretsOf(host, file).map(({ start, end }) => file.text.slice(start, end));
  const values = valuesByListing(host).get(files) ?? [...new Set(files.flatMap(inFile))];
  valuesByListing(host).set(files, values);
  return values;
}

/** A folder that cannot be listed must not take the other store or the threads with it. The scan reports it. */
function listingsOf(host: Host): (readonly StoreFile[])[] {
  return storeRoots(host).flatMap((root) => {
    try {
      return [storeFiles(host, { root })];
    } catch (error) {
      if (['too-many-files', 'access-denied'].includes(reasonOf(error).code)) return [];
      throw error;
    }
  });
}
