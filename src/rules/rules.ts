import { t } from '@vscode/l10n';
import { window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import {
  type Condition,
  isTurnCount,
  type Rule,
  type RulesChange,
  turnLimits,
} from '../../host/protocol/rules.ts';
import { previewSentences, rulesChangeSentences, ruleSentence } from '../../host/protocol/wording/rules.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText } from '../ui/text.ts';

const titlesInPreview = 8;

export async function addRule(host: HostConnection, given?: Condition): Promise<void> {
  const wish = given ?? (await askCondition(host));
  if (!wish) return;
  const preview = await host.request('memories/previewRule', { condition: wish });
  const { condition, threads } = preview;
  const more = threads.length - titlesInPreview;
  const detail = [
    ...previewSentences(preview),
    ...threads.slice(0, titlesInPreview).map((thread) => `• ${thread.title}`),
    ...(more > 0 ? [t('…and {count} more', { count: more })] : []),
  ];
  if (!(await ask(ruleSentence(condition), detail.join('\n'), { add: t('Add Rule') }))) return;
  const change = await storeRule(host, condition);
  inform([t('The rule is added.'), ...rulesChangeSentences(change)].join(' '));
}

export async function removeRule(host: HostConnection, given?: Rule): Promise<void> {
  const rule = given ?? (await pickRule(host));
  if (!rule) return;
  const change = await withProgress(t('Removing the rule'), (options) =>
    host.request('memories/removeRule', { id: rule.id }, options),
  );
  inform([t('The rule is removed.'), ...rulesChangeSentences(change)].join(' '), {
    [t('Undo')]: () => storeRule(host, rule),
  });
}

function storeRule(host: HostConnection, condition: Condition): Promise<RulesChange> {
  return withProgress(t('Adding the rule'), (options) =>
    host.request('memories/addRule', { condition }, options),
  );
}

async function pickRule(host: HostConnection): Promise<Rule | undefined> {
  const { rules } = await host.request('memories/rules', {});
  const items = rules.map((rule) => ({ rule, label: labelText(ruleSentence(rule)) }));
  const placeHolder = items.length > 0 ? t('Choose the rule to remove') : t('There are no rules');
  return (await window.showQuickPick(items, { placeHolder }))?.rule;
}

async function askCondition(host: HostConnection): Promise<Condition | undefined> {
  const kinds = [
    { label: `$(folder) ${t('Threads under a folder')}`, ask: askFolder },
    { label: `$(server) ${t('Threads held with a model provider')}`, ask: askProvider },
    { label: `$(comment) ${t('Short threads')}`, ask: askTurns },
  ];
  return (await window.showQuickPick(kinds, { placeHolder: t('Never learn from…') }))?.ask(host);
}

async function askFolder(host: HostConnection): Promise<Condition | undefined> {
  const folder = await pickOrType(host, 'cwd', t('Choose a folder'), t('A folder on Codex’s host'));
  return folder ? { kind: 'folder', folder } : undefined;
}

async function askProvider(host: HostConnection): Promise<Condition | undefined> {
  const provider = await pickOrType(
    host,
    'provider',
    t('Choose a provider'),
    t('The provider’s id in Codex’s config'),
  );
  return provider ? { kind: 'provider', provider } : undefined;
}

async function askTurns(): Promise<Condition | undefined> {
  const typed = await window.showInputBox({
    value: '3',
    prompt: t('Threads with fewer turns than this are excluded until they reach it.'),
    validateInput: (text) =>
      isTurnCount(Number(text)) ? null : t('Give a whole number from {least} to {most}.', turnLimits),
  });
  return typed === undefined ? undefined : { kind: 'short', turns: Number(typed) };
}

/** Offers the values that threads have, or any other. */
async function pickOrType(
  host: HostConnection,
  field: 'cwd' | 'provider',
  placeHolder: string,
  prompt: string,
): Promise<string | undefined> {
  const { threads } = await host.request('memories/threads', { all: true });
  const values = new Set(threads.map((thread) => thread[field]));
  const items = [
    ...[...values].map((value) => ({ label: labelText(value), value })),
    { label: `$(edit) ${t('Another…')}`, value: undefined, alwaysShow: true },
  ];
  const chosen = await window.showQuickPick(items, { placeHolder });
  return chosen && (chosen.value ?? (await window.showInputBox({ prompt }))?.trim());
}
