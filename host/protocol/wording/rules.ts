import { t } from '@vscode/l10n';
import type { Condition, RulePreview, RulesChange } from '../rules.ts';

export const rulesMessages = {
  'rule-not-found': (values: { id: number }): string =>
    t('There is no rule {id}. List the rules to find its number.', values),
  'rule-folder-missing': (values: { folder: string }): string =>
    t('There is no folder {folder} on this host, and no thread was held there. Check its spelling.', values),
};

export function ruleSentence(rule: Condition): string {
  switch (rule.kind) {
    case 'folder':
      return t('Never learn from threads under {folder}', { folder: rule.folder });
    case 'provider':
      return t('Never learn from threads held with the provider {provider}', { provider: rule.provider });
    case 'short':
      return t('Never learn from threads with fewer than {turns} turns', { turns: rule.turns });
  }
}

export function previewSentences({ threads }: RulePreview): string[] {
  if (threads.length === 0) return [t('It would exclude no thread now, only later ones.')];
  const remembered = threads.filter((thread) => thread.state === 'remembered').length;
  const total = t('Threads that it would exclude now: {count}.', { count: threads.length });
  return remembered === 0
    ? [total]
    : [
        total,
        t('Remembered ones, whose memories go at the next consolidation: {count}.', { count: remembered }),
      ];
}

export function rulesChangeSentences({ excluded, lifted, pending }: Omit<RulesChange, 'rules'>): string[] {
  const sentences = [
    excluded.length > 0 && t('Threads excluded: {count}.', { count: excluded.length }),
    lifted.length > 0 && t('Threads that contribute again: {count}.', { count: lifted.length }),
    pending.length > 0 && t('Pending until Codex allows it: {count}.', { count: pending.length }),
  ].filter((sentence) => sentence !== false);
  return sentences.length > 0 ? sentences : [t('No thread changed.')];
}
