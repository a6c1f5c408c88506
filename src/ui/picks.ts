import { type QuickPickItem, QuickPickItemKind } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import { labelText } from './text.ts';

/** A quick pick's title, with the host's name unless it is the local one. */
export function titleOn(host: HostConnection, title: string): string {
  return labelText(host.name ? `${title} @ ${host.name}` : title);
}

export function separator(label = ''): Pick<QuickPickItem, 'label' | 'kind'> {
  return { label, kind: QuickPickItemKind.Separator };
}
