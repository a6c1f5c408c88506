import { t } from '@vscode/l10n';
import { type QuickPickItem, window, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { App } from '../app/app.ts';
import { labelText, noticeText } from '../ui/text.ts';

/** Keeps the current project: the active editor's folder on the local host, and the user's choice on any other. */
export function followProject(app: App): void {
  const followEditor = (): void => {
    if (app.host.name === undefined) app.hosts.setProject(activeFolder(app.host.cwd));
  };
  const adopt = (host: HostConnection): void => {
    if (host.name === undefined) return followEditor();
    app.hosts.setProject(app.context.workspaceState.get(keyOf(host)));
    // If the host can't name a project, its own folder serves, and the views say what is wrong.
    host.onDidChangeLink(() => void suggestProject(app, host).catch(() => undefined));
  };
  adopt(app.host);
  app.keep(
    window.onDidChangeActiveTextEditor(followEditor),
    workspace.onDidChangeWorkspaceFolders(followEditor),
    app.hosts.onDidSwitch(adopt),
  );
}

export async function chooseProject(app: App, host: HostConnection): Promise<void> {
  const { projects } = await host.request('memories/projects', {});
  const items: (QuickPickItem & { path?: string })[] = [
    ...projects.map(({ path, threads }) => ({
      label: `$(${path === host.cwd ? 'check' : 'folder'}) ${labelText(path)}`,
      description: t('Threads: {threads}', { threads }),
      path,
    })),
    { label: `$(edit) ${t('Another Folder…')}`, alwaysShow: true },
  ];
  const title = labelText(t('Current project on {host}', { host: host.name ?? '' }));
  const chosen = await window.showQuickPick(items, { title, placeHolder: t('Choose a project') });
  if (!chosen) return;
  const prompt = noticeText(t('The folder’s path on {host}', { host: host.name ?? '' }));
  const typed = chosen.path ?? (await window.showInputBox({ title, prompt, value: host.cwd }));
  if (!typed) return;
  const { path } = await host.request('memories/findProject', { path: typed });
  app.hosts.setProject(path);
  await app.context.workspaceState.update(keyOf(host), path);
}

/** Until the user chooses, it is the entry's `cwd`, else where Codex was used last. */
async function suggestProject(app: App, host: HostConnection): Promise<void> {
  if (host.link.kind !== 'up' || host.cwd) return;
  const { cwd } = host.target.options;
  const project = cwd
    ? await host.request('memories/findProject', { path: cwd })
    : (await host.request('memories/projects', {})).projects[0];
  if (host === app.host && !host.cwd) app.hosts.setProject(project?.path);
}

function keyOf(host: HostConnection): string {
  return `project:${host.id}`;
}

/** The workspace folder of the active editor; with none, the last one or else the first. */
function activeFolder(last: string | undefined): string | undefined {
  const document = window.activeTextEditor?.document.uri;
  const folders = (workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === 'file');
  const active = document?.scheme === 'file' ? workspace.getWorkspaceFolder(document) : undefined;
  return (active ?? folders.find((folder) => folder.uri.fsPath === last) ?? folders[0])?.uri.fsPath;
}
