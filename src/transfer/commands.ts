import type { Thread } from '../../host/protocol/threads.ts';
import type { App, Commands } from '../app/app.ts';
import { namedThread } from '../threads/current.ts';
import { exportArchive, importArchive } from './archives.ts';
import type { manifest } from './manifest.ts';
import { rememberThread } from './remember-thread.ts';
import { reset } from './reset.ts';

export function commandsOf(app: App): Commands<typeof manifest> {
  return {
    rememberThread: async (host, row?: { thread?: Thread }) => {
      const thread = await namedThread(app, host, row);
      if (thread) await rememberThread(host, thread);
    },
    export: exportArchive,
    import: importArchive,
    reset,
  };
}
