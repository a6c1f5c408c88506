import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Entry } from '../../host/protocol/memories.ts';
import type { Destination, Promotion, PromotionTarget } from '../../host/protocol/proposals.ts';
import { saySaved } from '../../host/protocol/wording/layer-labels.ts';
import { entriesFor, type EntrySource } from '../changes/entries.ts';
import { inform } from '../ui/dialogs.ts';
import { openHostFile } from '../ui/host-files.ts';
import { labelText, noticeText, oneLine } from '../ui/text.ts';
import type { Reviews } from './review.ts';

type Answers = Omit<Promotion, 'id' | 'to'>;

export async function promote(
  host: HostConnection,
  reviews: Reviews,
  source: EntrySource,
  folder: string | undefined,
): Promise<void> {
  const title = t('Promote Memory');
  const [entry] = await entriesFor(host, title, source);
  const target = entry && (await pickTarget(host, title, entry, folder));
  const answers = target && (await askFor(title, entry, target));
  if (!answers) return;

  const promotion = { ...answers, id: entry.id, to: target.to, cwd: target.cwd };
  const proposal = await host.request('memories/promotePreview', promotion);
  if (!(await reviews.accepts(host, title, proposal))) return;
  const { files } = await host.request('memories/promote', {
    ...promotion,
    fingerprint: proposal.fingerprint,
  });
  inform(saySaved(files, proposal.root), {
    [t('Forget the Memory…')]: () => commands.executeCommand('codexMemories.forget', { host, entry }),
    [t('Open')]: () => files[0] && openHostFile(host, files[0]),
  });
}

async function pickTarget(
  host: HostConnection,
  title: string,
  { id }: Entry,
  folder: string | undefined,
): Promise<PromotionTarget | undefined> {
  const { targets } = await host.request('memories/promotionTargets', { id, folder });
  const kinds: Record<Destination, [label: string, description: string]> = {
    project: [t('Project instructions'), t('every thread in the project reads them')],
    folder: [t('Folder instructions'), t('threads started in that folder read them')],
    knowledge: [t('Project knowledge'), t('Codex looks it up when a task needs it')],
    global: [t('Your global instructions'), t('every thread of yours reads them')],
  };
  const items = targets.map((target) => {
    const [label, description] = kinds[target.to];
    return { label, description, detail: labelText(target.path), target };
  });
  return (await window.showQuickPick(items, { title, placeHolder: t('Where should it go?') }))?.target;
}

async function askFor(
  title: string,
  entry: Entry,
  { to, unannounced }: PromotionTarget,
): Promise<Answers | undefined> {
  const input = async (prompt: string, value?: string): Promise<string | undefined> =>
    (await window.showInputBox({ title, prompt: noticeText(prompt), value, ignoreFocusOut: true }))?.trim();
  // An input box holds one line, and shows secrets masked. Wording that is left alone is taken from the host.
  const shown = oneLine(entry.text);
  const text = await input(t('Word it so that it stands on its own.'), shown);
  if (text === undefined) return undefined;
  const answers: Answers = { text: text === shown || text === '' ? undefined : text };
  if (to !== 'knowledge') return answers;

  const questions = [
    ['scope', t('Where does it hold? Leave this empty for the whole project.')],
    ['evidence', t('How is it known? Leave this empty to cite the memory’s threads.')],
    ['recheck', t('When should it be checked again? Leave this empty for six months from now.')],
  ] as const;
  for (const [field, prompt] of questions) {
    const answer = await input(prompt);
    if (answer === undefined) return undefined;
    answers[field] = answer || undefined;
  }
  const announce = unannounced ? await askToAnnounce(title) : false;
  return announce === undefined ? undefined : { ...answers, announce };
}

async function askToAnnounce(title: string): Promise<boolean | undefined> {
  const items = [
    { label: t('Add a line to AGENTS.md that tells Codex to read the index'), announce: true },
    { label: t('Leave AGENTS.md as it is'), announce: false },
  ];
  const placeHolder = t('Codex does not find project knowledge by itself');
  return (await window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true }))?.announce;
}
