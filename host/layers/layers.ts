import { configProblem } from '../codex/config-check.ts';
import { type Config, configOf } from '../codex/config-layers.ts';
import { chainOf } from '../codex/instructions.ts';
import type { Host } from '../core/host.ts';
import { givenExtent } from '../memories/given.ts';
import { agentKeys } from '../protocol/config-keys.ts';
import type { Layers } from '../protocol/layers.ts';
import { resolveKey } from '../settings/resolve.ts';
import { configFilesOf } from './config-files.ts';
import { knowledgeOf } from './knowledge.ts';
import { rolesOf } from './roles.ts';

export const limitPath = ['agents', 'max_concurrent_threads_per_session'];

/** All that a thread started in `folder` works by. It reads files only, and a broken one is a problem in the result. */
export function layersOf(host: Host, folder: string): Layers {
  const config = configOf(host, folder);
  const problem = configProblem(config);
  const chain = chainOf(host, config);
  const { root } = config.project;
  return {
    folder,
    root,
    ...chain,
    knowledge: knowledgeOf(host, root, chain),
    summary: problem ? null : givenExtent(host, folder),
    config: configFilesOf(config),
    roles: rolesOf(host, config),
    subagents: subagentsOf(config),
    problems: problem ? [problem] : [],
  };
}

function subagentsOf(config: Config): Layers['subagents'] {
  const limit = resolveKey(config, limitPath, agentKeys.max_concurrent_threads_per_session);
  return {
    enabled: resolveKey(config, ['agents', 'enabled'], agentKeys.enabled).value !== false,
    limit: { ...limit, value: typeof limit.value === 'number' ? limit.value : null },
  };
}
