import { t } from '@vscode/l10n';
import { type QuickPickItem, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import type { Hit, SearchResult } from '../../host/protocol/memories.ts';
import { say } from '../../host/protocol/messages.ts';
import { coalesced } from '../app/coalesce.ts';
import { openMemoryFile } from '../folder/uri.ts';
import { separator } from '../ui/picks.ts';
import { labelText, shortened } from '../ui/text.ts';

const page = 100;
/** A row has room for about 80 characters, and the match must be among them. */
const lead = 30;

interface HitItem extends QuickPickItem {
  hit?: Hit;
}

/** Searches as the user types, and opens the chosen line. */
export async function searchMemories(host: HostConnection, initial: string): Promise<void> {
  const hit = await pickHit(host, initial);
  if (hit) await openMemoryFile(host, hit.folder, hit.file, hit.line);
}

function pickHit(host: HostConnection, initial: string): Promise<Hit | undefined> {
  // VS Code would rank the rows by its own match, which knows no width and no word order.
  const pick = Object.assign(window.createQuickPick<HitItem>(), { sortByLabel: false });
  pick.title = t('Search Memories');
  pick.placeholder = t('Words to find in any memory file');
  pick.value = initial;

  let answered = Promise.resolve();
  const update = coalesced(async () => {
    const query = pick.value;
    pick.busy = true;
    const items = await host
      .request('memories/search', { query, words: true, everywhere: true, limit: page })
      .then(
        (result) => (query.trim() ? itemsOf(result) : []),
        (error: unknown) => [noticeItem(say(reasonOf(error)))],
      );
    if (query !== pick.value) return;
    pick.items = items;
    pick.busy = false;
  });
  pick.onDidChangeValue(() => (answered = update()));
  // Even with nothing typed, this has the host read the files while the user starts to.
  answered = update();
  pick.show();

  return new Promise((resolve) => {
    pick.onDidAccept(async () => {
      await answered;
      // Enter may come before the last key's answer is on screen, and then means that answer's first line.
      const active = pick.items.find((item) => item === pick.activeItems[0]);
      const hit = (active ?? pick.items.find((item) => item.hit))?.hit;
      if (!hit) return;
      resolve(hit);
      pick.hide();
    });
    pick.onDidHide(() => {
      resolve(undefined);
      pick.dispose();
    });
  });
}

function itemsOf({ total, hits, problems }: SearchResult): HitItem[] {
  const rest = t('The first {shown} of {total} lines. Type more to narrow them.', {
    shown: hits.length,
    total,
  });
  const notices = [
    ...(total === 0 ? [t('No line matches.')] : total > hits.length ? [rest] : []),
    ...problems.map(say),
  ];
  const count = separator(t('Lines: {total}', { total }));
  return [...(total > 0 ? [count] : []), ...hits.map(hitItem), ...notices.map(noticeItem)];
}

function hitItem(hit: Hit): HitItem {
  const { folder, line, text, at } = hit;
  const excerpt =
    at > 2 * lead
      ? `…${text.slice(at - lead).replace(/^[\uDC00-\uDFFF]/, '')}`
      : text.replace(/^\s*[-*+] /, '');
  return {
    hit,
    label: labelText(shortened(excerpt.trim(), 200)),
    detail: labelText(`${folder}/${shownFile(hit)}:${line}`),
    alwaysShow: true,
  };
}

function noticeItem(text: string): HitItem {
  return { label: `$(info) ${labelText(text)}`, alwaysShow: true };
}
