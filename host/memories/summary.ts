import { isUtf8 } from 'node:buffer';
import type { StoreFile } from '../codex/store-files.ts';
import { cutOf, type SummaryCut } from '../codex/summary-cut.ts';
import { ifExists } from '../core/files.ts';
import type { Message } from '../protocol/messages.ts';

export interface Summary {
  bytes: Buffer;
  /** Why Codex sends none of it. */
  unusable: Message | undefined;
  /** Empty for a summary that is missing, blank or unusable. */
  cut: SummaryCut;
}

/** What Codex makes of a store's summary file, whatever the settings. */
export function readSummary(file: StoreFile | undefined): Summary {
  const bytes = (file && !file.problem && ifExists(() => file.bytes())) || Buffer.alloc(0);
  const unusable = file?.problem ?? (isUtf8(bytes) ? undefined : ({ code: 'given-not-utf8' } as const));
  return { bytes, unusable, cut: cutOf(unusable ? Buffer.alloc(0) : bytes) };
}
