import { t } from '@vscode/l10n';
import { winnerOf } from '../codex/config-layers.ts';
import { type KeyPath, valueAt } from '../toml/parse.ts';
import { editing, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** A model for subagents with no reasoning effort to go with it. */
export function effortFindings({ kind, draft, config }: Subject): Finding[] {
  const [model, effort]: [KeyPath, KeyPath] =
    kind === 'role'
      ? [['model'], ['model_reasoning_effort']]
      : [
          ['agents', 'default_subagent_model'],
          ['agents', 'default_subagent_reasoning_effort'],
        ];
  const hasEffort =
    valueAt(draft.table, effort) !== undefined || (kind === 'config' && winnerOf(config, effort));
  if (typeof valueAt(draft.table, model) !== 'string' || hasEffort) return [];
  const key = effort.join('.');
  return [
    {
      code: 'no-effort',
      severity: 'warning',
      message: t(
        'This model has no reasoning effort of its own, so the effort depends on the caller. Set {key}.',
        { key },
      ),
      at: { name: model },
      fixes: () =>
        ['medium', 'low', 'high'].map((value) =>
          editing(t('Set {key} to {value}', { key, value }), { path: effort, value }),
        ),
    },
  ];
}
