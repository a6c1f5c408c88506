import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { ThemeIcon, type TreeItem } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Change, ChangedFile, ChangeKind } from '../../host/protocol/changes.ts';
import { shownFile } from '../../host/protocol/file-names.ts';
import { changeStateLabel, changeTitle } from '../../host/protocol/wording/change-labels.ts';
import { userLocale } from '../../host/protocol/wording/language.ts';
import { clockTime } from '../../host/protocol/wording/time.ts';
import type { TreeNode } from '../ui/host-tree.ts';
import { tooltip } from '../ui/text.ts';

const kindIcons: Record<ChangeKind, string> = {
  remember: 'add',
  forget: 'trash',
  'forget-again': 'sync',
  correct: 'edit',
  scrub: 'shield',
  reset: 'clear-all',
  import: 'cloud-download',
  undo: 'discard',
  codex: 'sparkle',
};

const actionIcons = { added: 'diff-added', edited: 'diff-modified', deleted: 'diff-removed' };

export class ChangeRow implements TreeNode {
  readonly id: string;
  readonly children: (() => TreeNode[]) | undefined;

  constructor(
    readonly host: HostConnection,
    readonly change: Change,
  ) {
    this.id = change.id;
    const hasDiff = change.state !== 'erased' && change.edits.length > 0;
    this.children = hasDiff ? () => change.edits.map((edit) => new FileRow(host, change, edit)) : undefined;
  }

  item(): TreeItem {
    const { change } = this;
    const abilities = [
      this.children && 'openable',
      change.state === 'undoable' && 'undoable',
      change.erasable && 'erasable',
    ];
    return {
      label: changeTitle(change),
      description: [clockTime(change.at), changeStateLabel(change)].filter(Boolean).join(' · '),
      iconPath: new ThemeIcon(kindIcons[change.kind]),
      contextValue: abilities.filter(Boolean).join(' '),
    };
  }

  tooltip(): TreeItem['tooltip'] {
    const { change } = this;
    const count = change.threads.length;
    const threads = count > 0 ? t('Threads excluded: {count}', { count }) : undefined;
    return tooltip(
      changeTitle(change),
      new Date(change.at).toLocaleString(userLocale()),
      changeStateLabel(change),
      threads,
    );
  }
}

class FileRow implements TreeNode {
  readonly id: string;

  constructor(
    readonly host: HostConnection,
    readonly change: Change,
    readonly edit: ChangedFile,
  ) {
    this.id = `${change.id}/${edit.store}/${edit.file}`;
  }

  item(): TreeItem {
    const { store, action } = this.edit;
    const file = shownFile(this.edit);
    const done = { added: t('added'), edited: t('edited'), deleted: t('deleted') }[action];
    return {
      label: posix.basename(file),
      description: posix.join(store, posix.dirname(file)),
      iconPath: new ThemeIcon(actionIcons[action]),
      accessibilityInformation: { label: `${file}, ${store}, ${done}` },
      command: { command: 'codexMemories.openChange', title: t('Open Changes'), arguments: [this] },
    };
  }
}
