import { t } from '@vscode/l10n';
import { say } from '../protocol/messages.ts';
import { sayFault } from '../protocol/wording/settings.ts';
import { type Repeat, repeatAt } from '../toml/merge.ts';
import { offsetOfLine } from '../toml/parse.ts';
import type { TomlFile } from '../toml/read.ts';
import { keyText, lineEnd } from '../toml/splice.ts';
import type { Finding, Fix } from './finding.ts';

/** The first place where the text stops being TOML. */
export function syntaxFinding({ text, problem }: TomlFile): Finding | undefined {
  if (!problem) return undefined;
  if (problem.code !== 'config-invalid')
    return { code: problem.code, severity: 'error', message: say(problem) };
  const start = offsetOfLine(text, problem.line);
  const end = lineEnd(text, start);
  const place = { severity: 'error', at: { span: [start, end] } } as const;
  if (problem.fault?.kind === 'defined-twice' && text.slice(start, end).trimStart().startsWith('[')) {
    return {
      ...place,
      code: 'duplicate-table',
      message: t('This table is declared twice, so Codex cannot load the file.'),
      fixes: () => mergeFixes(repeatAt(text, start)),
    };
  }
  const cause = problem.fault ? sayFault(problem.fault) : problem.cause;
  return { ...place, code: 'syntax', message: t('Codex cannot load the file: {cause}', { cause }) };
}

function mergeFixes(repeat: Repeat | undefined): Fix[] {
  if (!repeat) return [];
  const table = `[${keyText(repeat.path)}]`;
  if (!repeat.disagrees)
    return [{ title: t('Merge the two {table} tables', { table }), edit: () => repeat.merged('later') }];
  return [
    {
      title: t('Merge the two {table} tables, keeping the later values', { table }),
      edit: () => repeat.merged('later'),
    },
    {
      title: t('Merge the two {table} tables, keeping the earlier values', { table }),
      edit: () => repeat.merged('earlier'),
    },
  ];
}
