import { join } from 'node:path';
import { l10n, languages, type LogOutputChannel, type TextDocument, workspace } from 'vscode';
import { causeOf } from '../host/protocol/failure.ts';
import { causeOfExit } from './diagnosis.ts';
import { HostProcess } from './host-process.ts';
import { type Launch, Session } from './session.ts';

/** Patterns, since TOML has no language id unless another extension gives one. The host ignores what isn't Codex's. */
const configFiles = [
  { scheme: 'file', pattern: '**/{config,*.config,managed_config}.toml' },
  { scheme: 'file', pattern: '**/agents/**/*.toml' },
];

/** Starts the host on this machine, with the Node inside VS Code. It alone is shown this machine's files. */
export async function startLocal(launch: Launch): Promise<Session> {
  const child = await HostProcess.start(
    [process.execPath, join(launch.distFolder, 'host.js')],
    { ELECTRON_RUN_AS_NODE: '1', CODEX_MEMORIES_L10N: l10n.uri?.fsPath },
    (text) => launch.log.warn(text),
  );
  const session = new Session(child, (exit) => ({ code: 'host-stopped', cause: causeOfExit(exit) }));
  await session.start(launch);
  serveConfigFiles(session, launch.log);
  return session;
}

/** The language client takes longer to load than all the rest, so it waits for a file that needs it. */
function serveConfigFiles(session: Session, log: LogOutputChannel): void {
  const isConfig = (document: TextDocument): boolean => languages.match(configFiles, document) > 0;
  const opening = workspace.onDidOpenTextDocument((document) => isConfig(document) && start());
  const start = (): void => {
    opening.dispose();
    import('./language-client.ts')
      .then(({ SessionLanguageClient }) => new SessionLanguageClient(session, configFiles, log).start())
      .catch((error: unknown) => log.error(causeOf(error)));
  };
  if (workspace.textDocuments.some(isConfig)) start();
  void session.ended.then(() => opening.dispose());
}
