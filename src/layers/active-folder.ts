import { dirname } from 'node:path';
import { type Disposable, window, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';

/** Files that the view itself opens: following them would change the view under the pointer. */
const layerFile = /\/(?:\.codex|docs\/agent-knowledge)\//;

/** The folder of the workspace file that was last active. */
export class ActiveFolder implements Disposable {
  readonly #listener: Disposable;
  #last: { folder: string; project: string } | undefined;

  constructor(onChange: () => void) {
    this.#follow();
    this.#listener = window.onDidChangeActiveTextEditor(() => this.#follow() && onChange());
  }

  /** This window's files say nothing about a configured host, so there it is the host's project. */
  on(host: HostConnection): string | undefined {
    return host.name === undefined && this.#last?.project === host.cwd ? this.#last?.folder : host.cwd;
  }

  dispose(): void {
    this.#listener.dispose();
  }

  #follow(): boolean {
    const uri = window.activeTextEditor?.document.uri;
    const project = uri?.scheme === 'file' ? workspace.getWorkspaceFolder(uri)?.uri : undefined;
    if (!uri || !project || layerFile.test(uri.path.slice(project.path.length))) return false;
    const before = this.#last?.folder;
    this.#last = { folder: dirname(uri.fsPath), project: project.fsPath };
    return this.#last.folder !== before;
  }
}
