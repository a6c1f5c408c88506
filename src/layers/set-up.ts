import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { isFailure } from '../../host/protocol/failure.ts';
import {
  type RoleName,
  roleNames,
  type SetUp,
  type SetUpPart,
  setUpParts,
} from '../../host/protocol/proposals.ts';
import { saySaved } from '../../host/protocol/wording/layer-labels.ts';
import { inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { labelText } from '../ui/text.ts';
import type { Reviews } from './review.ts';

export async function setUpProject(host: HostConnection, reviews: Reviews): Promise<void> {
  const title = t('Set Up Project');
  // The active editor may move to another project while the questions are open.
  const { cwd } = host;
  const parts = await pickParts(title);
  if (parts.length === 0) return;
  const pending = await host.request('memories/setUpPreview', { cwd, parts });
  const newRoles = roleNames.filter((name) =>
    pending.edits.some(({ path }) => path.endsWith(`${name}.toml`)),
  );
  const models = await pickModels(host, title, newRoles);
  if (!models) return;

  const proposal = await host.request('memories/setUpPreview', { cwd, parts, models });
  if (!(await reviews.accepts(host, title, proposal))) return;
  const { files } = await host.request('memories/setUp', {
    cwd,
    parts,
    models,
    fingerprint: proposal.fingerprint,
  });
  inform(saySaved(files, proposal.root), {
    [t('Show Layers')]: () => commands.executeCommand('codexMemories.showLayers'),
  });
}

async function pickParts(title: string): Promise<SetUpPart[]> {
  const words: Record<SetUpPart, [label: string, description: string]> = {
    mapper: [t('Mapper role'), t('finds the code that a task touches; read-only')],
    implementer: [t('Implementer role'), t('makes one change and tests it')],
    reviewer: [t('Reviewer role'), t('checks a finished change; read-only')],
    limit: [t('At most 3 subagents at once'), '.codex/config.toml'],
    knowledge: [t('Knowledge folder'), 'docs/agent-knowledge/'],
    instructions: [t('Section in AGENTS.md'), t('tells Codex to use the knowledge and the roles')],
  };
  const items = setUpParts.map((part) => ({
    label: words[part][0],
    description: words[part][1],
    picked: true,
    part,
  }));
  const picked = await window.showQuickPick(items, {
    title,
    canPickMany: true,
    placeHolder: t('Choose what to add. You see the edit before it is saved.'),
  });
  return picked?.map(({ part }) => part) ?? [];
}

async function pickModels(host: HostConnection, title: string, roles: RoleName[]): Promise<SetUp['models']> {
  const chosen: SetUp['models'] = {};
  if (roles.length === 0) return chosen;
  const { models } = await withProgress(t('Asking Codex for its models'), (options) =>
    host.request('memories/models', {}, options),
  ).catch((error: unknown) => {
    // Roles need no model, so a project can be set up before Codex is installed.
    if (isFailure(error, 'codex-missing')) return { models: [] };
    throw error;
  });
  const items = [
    { label: t('Same as the parent thread'), name: undefined },
    ...models.map(({ name, description }) => ({
      label: labelText(name),
      description: labelText(description),
      name,
    })),
  ];
  for (const role of models.length > 0 ? roles : []) {
    const picked = await window.showQuickPick(items, {
      title,
      placeHolder: t('The model of the role {role}', { role }),
      ignoreFocusOut: true,
    });
    if (!picked) return undefined;
    if (picked.name) chosen[role] = picked.name;
  }
  return chosen;
}
