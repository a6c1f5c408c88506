import { isUtf8 } from 'node:buffer';
import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import { type StoreView, type StoreViews, viewFor } from '../changes/store-view.ts';
import { addToSummary } from '../changes/summary.ts';
import { configOf } from '../codex/config-layers.ts';
import { storesOf } from '../codex/stores.ts';
import { summaryFile } from '../codex/summary-cut.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { hashOf } from '../journal/contents.ts';
import { type Tombstone, tombstones } from '../journal/tombstones.ts';
import { Failure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { undismissedSecrets } from '../secrets/scan.ts';
import { settingsOf } from '../settings/resolve.ts';
import { subjectOf } from './subject.ts';
import { fingerprint } from './words.ts';

const mostKilobytes = 16;

/** The slug tells nothing of the text, so that no file name outlives a forgotten note in a log or in the history. */
const notePattern = /-remembered-[0-9a-f]{8}\.md$/;

export function isOurNote(file: string): boolean {
  return notePattern.test(file);
}

/** What the user gave, as the one line that a memory is. Throws if it cannot be one. */
export function memoryLine(host: Host, text: string): string {
  if (Buffer.byteLength(text) > mostKilobytes * 1024)
    throw new Failure({ code: 'too-large', name: subjectOf(text, 30), limit: `${mostKilobytes} KB` });
  const line = text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/^(?:[-*+] )+/, '');
  const [secret] = [text, line].flatMap((form) => undismissedSecrets(host, form));
  if (secret) throw new Failure({ code: 'contains-secret', rule: secret.rule });
  if (!/[\p{L}\p{N}]/u.test(line)) throw new Failure({ code: 'nothing-to-remember' });
  return line;
}

/** A line in the summary reaches the very next thread, and a note outlasts each consolidation. */
export function planRemember(call: Call, views: StoreViews, line: string, draft = new Draft(views)): Plan {
  const { host, cwd } = call;
  const [notices = []] = filledStores(call, views).map((view) => rememberIn(draft, view, line));
  if (!settingsOf(configOf(host, cwd)).values.use_memories) notices.push({ code: 'given-use-off' });
  return {
    kind: 'remember',
    subject: subjectOf(line),
    edits: draft.edits(),
    lift: wordingsOf(host, line),
    notices,
  };
}

/** The stores that Codex adds memories to, the active one first. */
export function filledStores({ host, cwd }: Call, views: StoreViews): StoreView[] {
  return storesOf(host, cwd).written.flatMap(({ version }) => viewFor(views, version) ?? []);
}

/** The tombstones of every wording of this line's fact. */
function wordingsOf(host: Host, line: string): Tombstone[] {
  const own = fingerprint(line);
  const all = tombstones(host);
  const facts = new Set(all.filter(({ hash }) => hash === own).map(({ fact }) => fact));
  return all.filter(({ fact }) => facts.has(fact) || fact === own);
}

function rememberIn(draft: Draft, { version, files }: StoreView, line: string): Message[] {
  const note = Buffer.from(`- ${line}\n`);
  const isNoted = files.some(
    ({ file, problem }) => isOurNote(file) && !problem && draft.read(version, file)?.equals(note),
  );
  if (!isNoted) draft.write(version, noteFile(line), note);

  const summary = draft.read(version, summaryFile);
  const bullet = `${line} [ad-hoc note]`;
  if (summary?.includes(`- ${bullet}`)) return isNoted ? [{ code: 'already-remembered' }] : [];
  const added = addToSummary(summary, bullet);
  if (!added) return [{ code: 'summary-full' }];
  draft.write(version, summaryFile, added);
  return isUtf8(added) ? [] : [{ code: 'given-not-utf8' }];
}

function noteFile(line: string): string {
  const now = new Date().toISOString();
  const slug = Buffer.from(hashOf(now + line), 'base64url').toString('hex', 0, 4);
  return `extensions/ad_hoc/notes/${now.slice(0, 19).replaceAll(':', '-')}-remembered-${slug}.md`;
}
