import { t } from '@vscode/l10n';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Status } from '../../host/protocol/settings.ts';
import { ask, inform } from '../ui/dialogs.ts';
import { withProgress } from '../ui/progress.ts';
import { report } from './report.ts';

type Switch = 'use_memories' | 'generate_memories' | 'disable_on_external_context';

export async function enable(host: HostConnection): Promise<void> {
  const preview = await host.request('memories/enablePreview', {});
  const choice = await ask(
    host.name ? t('Enable Codex’s memories on {host}?', { host: host.name }) : t('Enable Codex’s memories?'),
    t(
      'Codex will mine your threads of the last {days} days, on your quota. Threads that it can mine now: {threads}.',
      { ...preview },
    ),
    { all: t('Enable'), fromNow: t('Only Threads From Now On') },
  );
  if (!choice) return;
  reportEnabled(
    await withProgress(t('Enabling memories'), (options) =>
      host.request('memories/enable', { fromNow: choice === 'fromNow' }, options),
    ),
  );
}

export async function disable(host: HostConnection): Promise<void> {
  reportEnabled(
    await withProgress(t('Disabling memories'), (options) => host.request('memories/disable', {}, options)),
  );
}

function reportEnabled(status: Status): void {
  report(
    status.enabled
      ? t('Memories are on for new threads.')
      : t('Memories are off for new threads. Nothing was deleted.'),
    status,
  );
}

export async function toggleUse(host: HostConnection): Promise<void> {
  const status = await flip(host, 'use_memories');
  const on = status.settings.use_memories.value;
  report(on ? t('New threads are given memories.') : t('New threads are not given memories.'), status);
}

export async function toggleExternalContext(host: HostConnection): Promise<void> {
  const status = await flip(host, 'disable_on_external_context');
  const on = status.settings.disable_on_external_context.value;
  report(
    on
      ? t('New threads that use web search or MCP tools are kept out of memories.')
      : t('Threads that use web search or MCP tools may contribute to memories.'),
    status,
  );
}

export async function toggleGenerate(host: HostConnection): Promise<void> {
  await reportGenerate(host, await flip(host, 'generate_memories'));
}

/** Codex goes on mining earlier threads with Generate off, which few expect. */
export async function reportGenerate(host: HostConnection, status: Status): Promise<void> {
  if (status.settings.generate_memories.value)
    return report(t('New threads contribute to memories.'), status);
  const { count } = status.enabled ? await host.request('memories/waitingThreads', {}) : { count: 0 };
  if (count === 0) return report(t('New threads do not contribute to memories.'), status);
  report(
    t(
      'New threads do not contribute to memories, but Codex will still mine earlier ones. Threads waiting: {count}.',
      { count },
    ),
    status,
    {
      [t('Exclude Them')]: async () => {
        const { threads } = await withProgress(t('Excluding threads'), (options) =>
          host.request('memories/excludeWaiting', {}, options),
        );
        inform(t('Threads excluded: {count}.', { count: threads.length }));
      },
    },
  );
}

async function flip(host: HostConnection, key: Switch): Promise<Status> {
  const { settings } = await host.request('memories/status', {});
  return host.request('memories/set', { key, value: !settings[key].value });
}
