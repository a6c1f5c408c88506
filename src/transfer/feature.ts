import type { Thread } from '../../host/protocol/threads.ts';
import type { App } from '../app/app.ts';
import { namedThread } from '../threads/current.ts';
import { exportArchive, importArchive } from './archives.ts';
import { manifest } from './manifest.ts';
import { rememberThread } from './remember-thread.ts';
import { reset } from './reset.ts';

export function activate(app: App): void {
  app.commands(manifest, {
    rememberThread: async (host, row?: { thread?: Thread }) => {
      const thread = await namedThread(app, host, row);
      if (thread) await rememberThread(host, thread);
    },
    export: exportArchive,
    import: importArchive,
    reset,
  });
}
