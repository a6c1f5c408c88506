import { commands, type Disposable, EventEmitter, type Memento } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { reasonOf } from '../../host/protocol/failure.ts';
import type { Message } from '../../host/protocol/messages.ts';
import type { Status } from '../../host/protocol/settings.ts';
import type { Thread } from '../../host/protocol/threads.ts';
import { coalesced } from './coalesce.ts';
import type { CurrentHost } from './current-host.ts';

export type Snapshot = { host: HostConnection } & (
  | { kind: 'connecting' }
  | { kind: 'down'; reason: Message }
  /** The host answers, but has no status to give: its config is broken, say. */
  | { kind: 'failed'; reason: Message }
  | { kind: 'ready'; status: Status; thread: Thread | null; threadProblem?: Message }
);

/** The current host's status and current thread as last read, and the context keys that follow from them. */
export class LiveStatus implements Disposable {
  readonly #changed = new EventEmitter<Snapshot>();
  readonly onDidChange = this.#changed.event;
  readonly refresh = coalesced(() => this.#read());
  #snapshot: Snapshot;

  constructor(
    private readonly hosts: CurrentHost,
    private readonly memento: Memento,
  ) {
    this.#snapshot = { host: hosts.connection, kind: 'connecting' };
    hosts.onDidSwitch((host) => this.#publish({ host, kind: 'connecting' }));
    hosts.onDidChange(() => void this.refresh());
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  pinned(host: HostConnection): string | undefined {
    return this.memento.get(`pinned:${host.id}`);
  }

  /** Makes a thread the current one; `undefined` goes back to the most recent. */
  async pin(host: HostConnection, threadId: string | undefined): Promise<void> {
    await this.memento.update(`pinned:${host.id}`, threadId);
    await this.refresh();
  }

  dispose(): void {
    this.#changed.dispose();
  }

  async #read(): Promise<void> {
    const host = this.hosts.connection;
    const snapshot = await snapshotOf(host, this.pinned(host));
    if (host === this.hosts.connection) this.#publish(snapshot);
  }

  #publish(snapshot: Snapshot): void {
    const before = contextKeys(this.#snapshot);
    this.#snapshot = snapshot;
    for (const [key, value] of Object.entries(contextKeys(snapshot))) {
      if (value !== before[key]) void commands.executeCommand('setContext', `codexMemories.${key}`, value);
    }
    this.#changed.fire(snapshot);
  }
}

async function snapshotOf(host: HostConnection, pinned: string | undefined): Promise<Snapshot> {
  const unlinked = linkSnapshot(host);
  if (unlinked) return unlinked;
  try {
    const [status, current] = await Promise.all([
      host.request('memories/status', {}),
      host
        .request('memories/currentThread', { pinned })
        .catch((error: unknown) => ({ thread: null, threadProblem: reasonOf(error) })),
    ]);
    return { host, kind: 'ready', status, ...current };
  } catch (error) {
    return linkSnapshot(host) ?? { host, kind: 'failed', reason: reasonOf(error) };
  }
}

function linkSnapshot(host: HostConnection): Snapshot | undefined {
  return host.link.kind === 'up' ? undefined : { host, ...host.link };
}

function contextKeys(snapshot: Snapshot): Record<string, boolean | string> {
  return {
    connected: snapshot.kind === 'ready' || snapshot.kind === 'failed',
    enabled: snapshot.kind === 'ready' && snapshot.status.enabled,
    disabled: snapshot.kind === 'ready' && !snapshot.status.enabled,
    problem: problemOf(snapshot),
  };
}

function problemOf(snapshot: Snapshot): string {
  if (snapshot.kind === 'connecting') return '';
  if (snapshot.kind === 'down') return 'host-down';
  if (snapshot.kind === 'failed') return snapshot.reason.code;
  if (!snapshot.status.codex) return 'codex-missing';
  return snapshot.status.host.homeExists ? '' : 'no-home';
}
