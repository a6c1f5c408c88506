import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { type Disposable, Uri, window, workspace } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { say } from '../../host/protocol/messages.ts';
import type { Proposal } from '../../host/protocol/proposals.ts';
import { sayNothingToAdd, shortPath } from '../../host/protocol/wording/layer-labels.ts';
import { inform } from '../ui/dialogs.ts';
import { openDiffs } from '../ui/diffs.ts';
import { schemes } from '../ui/schemes.ts';
import { labelText, noticeText } from '../ui/text.ts';

const scheme = schemes.proposal;

/** Shows proposed edits in the diff editor. Their texts come from the host, so its files needn't be in this window. */
export class Reviews implements Disposable {
  readonly #texts = new Map<string, string>();
  readonly #provider = workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: (uri) => this.#texts.get(uri.query) ?? '',
  });

  /** Whether the user chose to save. The question is no modal dialog, so that they can scroll the diff meanwhile. */
  async accepts(host: HostConnection, title: string, { edits, warnings, root }: Proposal): Promise<boolean> {
    if (edits.length === 0) {
      inform([sayNothingToAdd(), ...warnings.map(say)].join(' '));
      return false;
    }
    const names = edits.map(({ path }) => shortPath(path, root));
    const sides = edits.map(({ path, isNew, before, after }) => ({
      isNew,
      before: this.#serve(host, shortPath(path, root), before),
      after: this.#serve(host, shortPath(path, root), after),
    }));
    const label = t('{title} (preview)', { title });
    try {
      await openDiffs(label, sides);
      // A notification with no button is cut to one line.
      if (warnings.length > 0)
        void window.showWarningMessage(noticeText(warnings.map(say).join(' ')), t('OK'));
      const save = { label: t('Save'), description: labelText(names.join(', ')) };
      const placeHolder =
        host.name === undefined ? t('Save this edit?') : t('Save this edit on {host}?', { host: host.name });
      return (
        (await window.showQuickPick([save, { label: t('Discard') }], {
          placeHolder,
          ignoreFocusOut: true,
        })) === save
      );
    } finally {
      const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
      await window.tabGroups.close(tabs.filter((tab) => tab.label.startsWith(label)));
      for (const { query } of sides.flatMap(({ before, after }) => [before, after]))
        this.#texts.delete(query);
    }
  }

  dispose(): void {
    this.#provider.dispose();
  }

  #serve(host: HostConnection, name: string, text: string): Uri {
    const query = randomUUID();
    this.#texts.set(query, text.replace(/^\uFEFF/, ''));
    return Uri.from({ scheme, authority: host.id, path: `/${name.replaceAll('\\', '/')}`, query });
  }
}
