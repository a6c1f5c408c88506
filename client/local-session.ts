import { join } from 'node:path';
import { l10n } from 'vscode';
import { causeOfExit } from './diagnosis.ts';
import { HostProcess } from './host-process.ts';
import type { Launch } from './launch.ts';
import { Session } from './session.ts';

/** Starts the host on this machine, with the Node inside VS Code. */
export async function startLocal({ distFolder, options, listeners, log, signal }: Launch): Promise<Session> {
  const child = await HostProcess.start(
    [process.execPath, join(distFolder, 'host.js')],
    { ELECTRON_RUN_AS_NODE: '1', CODEX_MEMORIES_L10N: l10n.uri?.fsPath },
    (text) => log.warn(text),
  );
  // The library loads while the host starts, and after activation has returned.
  await new Promise((resolve) => setImmediate(resolve));
  const { ConfigLanguageClient } = await import('./language-client.ts');
  const client = new ConfigLanguageClient(child, options, log);
  const session = new Session(child, client, (exit) => ({ code: 'host-stopped', cause: causeOfExit(exit) }));
  return session.start(() => client.start().then(() => client.initializeResult), listeners, signal);
}
