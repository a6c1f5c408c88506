import type { HostConnection } from '../../client/host-connection.ts';
import { patched } from '../../host/protocol/list-patch.ts';
import type { Thread, ThreadList } from '../../host/protocol/threads.ts';

/** All threads of a host. After the first time, only those that changed cross the link. */
export class AllThreads {
  #last: { version: string; threads: Thread[] } | undefined;

  /** A host that doesn't know the version, such as another one, sends the whole list. */
  async on(host: HostConnection): Promise<ThreadList> {
    const last = this.#last;
    const { version, patch, staleAt } = await host.request('memories/threadChanges', {
      since: last?.version,
    });
    this.#last = { version, threads: patched(last?.threads ?? [], patch) };
    return { threads: this.#last.threads, staleAt };
  }
}
