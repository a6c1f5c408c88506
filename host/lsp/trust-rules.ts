import { t } from '@vscode/l10n';
import { userConfigFile } from '../codex/config-layers.ts';
import { canonical } from '../core/files.ts';
import { editing, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** A project's file that Codex doesn't read. */
export function trustFindings({ host, project, config, draft }: Subject): Finding[] {
  if (project === undefined || config.project.trust === 'trusted' || draft.text.trim() === '') return [];
  // A folder that is marked untrusted by name stays so, whatever is said of its root.
  const folder = canonical(config.project.trust === 'untrusted' ? project : config.project.root);
  const edit = { path: ['projects', folder, 'trust_level'], value: 'trusted' };
  const fix = editing(
    t('Trust this project in your config.toml (Codex will run its hooks and MCP servers)'),
    edit,
  );
  return [
    {
      code: 'project-untrusted',
      severity: 'warning',
      message: t('Codex ignores this file, because {folder} is not a trusted project.', { folder }),
      fixes: () => [{ ...fix, file: userConfigFile(host) }],
    },
  ];
}
