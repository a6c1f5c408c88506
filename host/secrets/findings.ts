import { createHash } from 'node:crypto';
import { type StoreFile, storeFiles } from '../codex/store-files.ts';
import { storesOf } from '../codex/stores.ts';
import type { Host } from '../core/host.ts';
import { dismissalsOf } from '../journal/dismissals.ts';
import type { StoreVersion } from '../protocol/core.ts';
import type { Scan, SecretFinding } from '../protocol/secrets.ts';
import { readableDismissals } from './dismissed.ts';
import { type KnownSecrets, knownSecrets } from './known.ts';
import { locator } from './locator.ts';
import { maskSlice } from './mask.ts';
import type { Span } from './range.ts';
import { scanFiles, secretsOf } from './scan.ts';

export interface FileInStore {
  store: StoreVersion;
  entry: StoreFile;
}

/** A finding with the secret itself, which never leaves the host. */
export interface FoundSecret {
  finding: SecretFinding;
  value: string;
  dismissed: boolean;
}

const context = { before: 48, after: 24 };

export function filesOfBothStores(host: Host, cwd: string): FileInStore[] {
  return storesOf(host, cwd).all.flatMap((store) =>
    storeFiles(host, store).map((entry) => ({ store: store.version, entry })),
  );
}

export async function foundSecrets(
  host: Host,
  files: readonly FileInStore[],
  signal?: AbortSignal,
  dismissalsIn = dismissalsOf,
): Promise<FoundSecret[]> {
  await scanFiles(
    host,
    files.map(({ entry }) => entry),
    signal,
  );
  const holders = files.filter(({ entry }) => secretsOf(host, entry).length > 0);
  if (holders.length === 0) return [];
  const [known, isDismissed] = [knownSecrets(host), dismissalsIn(host)];
  const found = holders.flatMap((file) => secretsInFile(host, file, known));
  return found.map((secret) => ({ ...secret, dismissed: isDismissed(secret.value) }));
}

/** The secrets of both stores, masked. Only files that changed since the last scan are read. */
export async function scanStores(host: Host, cwd: string, signal?: AbortSignal): Promise<Scan> {
  const files = filesOfBothStores(host, cwd);
  const found = await foundSecrets(host, files, signal, readableDismissals);
  return {
    findings: found.filter(({ dismissed }) => !dismissed).map(({ finding }) => finding),
    dismissed: found.filter(({ dismissed }) => dismissed).map(({ finding }) => finding),
    unread: files.flatMap(({ store, entry: { file, problem } }) =>
      problem ? [{ store, file, problem }] : [],
    ),
  };
}

function secretsInFile(
  host: Host,
  { store, entry }: FileInStore,
  known: KnownSecrets,
): Omit<FoundSecret, 'dismissed'>[] {
  const { file, stamp, text } = entry;
  const locate = locator(text);
  return secretsOf(host, entry).map((secret) => ({
    value: text.slice(secret.start, secret.end),
    finding: {
      id: createHash('sha256').update(`${store}/${file}:${stamp}:${secret.start}`).digest('hex').slice(0, 12),
      store,
      file,
      ...locate(secret),
      rule: secret.rule,
      masked: excerpt(text, known.inFile(entry), secret),
    },
  }));
}

/** Whole words only, on the secret's first line. */
function excerpt(text: string, secrets: readonly Span[], { start, end }: Span): string {
  const from = Math.max(0, start - context.before);
  const before = maskSlice(text, secrets, from, start);
  const rest = maskSlice(text, secrets, start, end + context.after);
  const lineStart = before.search(/[^\r\n]*$/);
  const lineEnd = rest.search(/[\r\n]/);
  const head = lineStart > 0 || from === 0 ? before.slice(lineStart) : `…${before.replace(/^\w+/, '')}`;
  const isWhole = lineEnd >= 0 || end + context.after >= text.length;
  const tail = isWhole ? rest.slice(0, lineEnd < 0 ? undefined : lineEnd) : `${rest.replace(/\w+$/, '')}…`;
  return (head + tail).trim().replace(/^[-*+] /, '');
}
