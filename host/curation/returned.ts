import { makeChange } from '../changes/change.ts';
import type { Plan } from '../changes/plan.ts';
import { lookAtStores, type StoreView } from '../changes/store-view.ts';
import type { StoreFile } from '../codex/store-files.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { tombstones } from '../journal/tombstones.ts';
import { cachedBy } from '../memories/file-cache.ts';
import { documentOf } from '../memories/passages.ts';
import type { Change } from '../protocol/changes.ts';
import type { StoreVersion } from '../protocol/core.ts';
import { planForget } from './forget.ts';
import { isOurNote } from './remember.ts';
import type { Match } from './rewordings.ts';
import { sheetsOf } from './sheets.ts';
import { maskedText, statementsOf } from './statements.ts';
import { fingerprint } from './words.ts';

/** Removes forgotten lines that Codex has written again. It takes Codex's lock only when it sees one. */
export async function removeReturned(call: Call): Promise<Change | undefined> {
  const { host } = call;
  const buried = new Set(tombstones(host).map(({ hash }) => hash));
  if (buried.size === 0) return undefined;
  const views = lookAtStores(call);
  const isSeen = ({ version, files }: StoreView): boolean =>
    files.some((entry) => fingerprintsIn(host, entry, version).some((hash) => buried.has(hash)));
  if (!views.some(isSeen) || !planRemoval(host, views)) return undefined;

  const result = await makeChange(call, (locked) => planRemoval(host, locked));
  for (const notice of result?.notices ?? []) host.events.emit('notice', notice);
  return result?.change;
}

const fingerprintsIn = cachedBy((host, entry: StoreFile, store: StoreVersion): string[] =>
  documentOf(host, entry, store)
    .passages.filter(({ role }) => role === 'fact')
    .map(({ text }) => fingerprint(text)),
);

function planRemoval(host: Host, views: StoreView[]): Plan | undefined {
  const all = tombstones(host);
  const factOf = new Map(all.map(({ hash, fact }) => [hash, fact]));
  const sheets = sheetsOf(host, views);
  const statements = statementsOf(sheets);
  const returned = statements.flatMap((statement) => {
    const fact = statement.isFact ? factOf.get(fingerprint(statement.plain)) : undefined;
    return fact ? { statement, fact } : [];
  });
  // Codex writes a note only when the user asks it to remember, and that overrules the earlier forgetting.
  const asked = statements.filter(({ sheet }) => sheet.kind === 'note' && !isOurNote(sheet.file));
  const wanted = new Set(
    returned
      .filter(({ statement }) => asked.some(({ plain }) => plain.includes(statement.plain)))
      .map(({ fact }) => fact),
  );
  const unwanted = returned.filter(({ fact }) => !wanted.has(fact));
  // A row of Codex's database stays while its exclusion is pending, so rows alone would set this off for ever.
  if (unwanted.every(({ statement }) => statement.sheet.waiting)) return undefined;

  const matches = unwanted.map(({ statement }): Match => ({
    statement,
    fact: statement.plain,
    relation: 'chosen',
    ticked: true,
  }));
  const subject = [...new Set(matches.map(({ statement }) => maskedText(statement)))].join(' · ');
  const facts = new Set(unwanted.map(({ fact }) => fact));
  return {
    ...planForget(host, views, { subject, sheets, statements, matches, dropped: new Set() }),
    kind: 'forget-again',
    // They are buried already. Naming them lets an undo of this change lift them.
    bury: all.filter(({ fact }) => facts.has(fact)),
    notices: [{ code: 'forgotten-again', count: unwanted.length }],
  };
}
