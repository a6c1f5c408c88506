import { t } from '@vscode/l10n';
import { type QuickPickItem, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Candidate, ForgetTarget, Ticks } from '../../host/protocol/changes.ts';
import { grouped } from '../../host/protocol/grouped.ts';
import {
  candidatePlace,
  exclusionWarning,
  relationLabel,
} from '../../host/protocol/wording/change-labels.ts';
import type { ProjectRow } from '../memories/rows.ts';
import { pickThread } from '../threads/current.ts';
import { ask } from '../ui/dialogs.ts';
import { separator } from '../ui/picks.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText, oneLine, shortened } from '../ui/text.ts';
import { type EntrySource, entriesFor } from './entries.ts';
import { askForMemory } from './remember.ts';
import { runChange } from './report.ts';

/** A row of the Threads view, or a source thread in the Memories view. */
interface ThreadSource {
  thread?: { id: string } | undefined;
  threadId?: string;
}

export async function forgetEntries(
  host: HostConnection,
  source?: EntrySource,
  selected?: unknown,
): Promise<void> {
  const entries = await entriesFor(host, t('Forget'), source, selected);
  if (entries.length > 0) await forget(host, { ids: entries.map(({ id }) => id) });
}

export async function forgetThreads(
  host: HostConnection,
  row?: ThreadSource,
  selected?: ThreadSource[],
): Promise<void> {
  const rows = row
    ? (selected ?? [row])
    : [{ thread: await pickThread(host, t('Choose the thread to forget')) }];
  const threads = rows.flatMap(({ thread, threadId }) => thread?.id ?? threadId ?? []);
  if (threads.length > 0) await forget(host, { threads });
}

export function forgetProject(host: HostConnection, row: ProjectRow | { cwd: string }): Promise<void> {
  return forget(host, { project: 'cwd' in row ? row.cwd : row.project });
}

export async function correct(host: HostConnection, source?: EntrySource): Promise<void> {
  const [entry] = await entriesFor(host, t('Correct'), source);
  const text = entry && (await askForMemory(t('Correct'), entry.text));
  if (!entry || !text || text === oneLine(entry.text)) return;
  const ticks = await chooseTicks(host, { ids: [entry.id] });
  if (ticks)
    await runChange(host, t('Correcting'), (options) =>
      host.request('memories/correct', { id: entry.id, text, ticks }, options),
    );
}

async function forget(host: HostConnection, target: ForgetTarget): Promise<void> {
  const ticks = await chooseTicks(host, target);
  if (ticks)
    await runChange(host, t('Forgetting'), (options) =>
      host.request('memories/forget', { target, ticks }, options),
    );
}

/** Shows the preview. Gives the user's changes to its ticks, or nothing if the user backs out. */
async function chooseTicks(host: HostConnection, target: ForgetTarget): Promise<Ticks | undefined> {
  const preview = await withProgress(t('Finding what to forget'), (options) =>
    host.request('memories/forgetPreview', { target }, options),
  );
  const { subject, candidates, threads } = preview;
  const name = shortened(subject, 50);
  const warning = threads.length > 0 ? exclusionWarning(preview, !('ids' in target)) : undefined;
  if (candidates.length === 0) {
    const answer = await ask(t('Forget “{name}”?', { name }), warning ?? '', { forget: t('Forget') });
    return answer && { also: [], keep: [] };
  }
  const picked = await window.showQuickPick(itemsOf(candidates), {
    title: labelText(t('Forget “{name}”', { name })),
    placeHolder: warning ?? t('Adjust the ticks, then press Enter'),
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return undefined;
  const chosen = new Set(picked.map(({ key }) => key));
  const changedTo = (tick: boolean): string[] =>
    candidates.filter(({ key, ticked }) => ticked !== tick && chosen.has(key) === tick).map(({ key }) => key);
  return { also: changedTo(true), keep: changedTo(false) };
}

function itemsOf(candidates: Candidate[]): (QuickPickItem & { key?: string })[] {
  const inBothStores = new Set(candidates.map(({ store }) => store)).size > 1;
  return [...grouped(candidates, ({ relation }) => relation)].flatMap(([relation, group]) => [
    separator(relationLabel(relation)),
    ...group.map((candidate) => ({
      key: candidate.key,
      label: labelText(candidate.text),
      detail: labelText((inBothStores ? `${candidate.store} · ` : '') + candidatePlace(candidate)),
      picked: candidate.ticked,
    })),
  ]);
}
