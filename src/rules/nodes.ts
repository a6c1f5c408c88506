import { t } from '@vscode/l10n';
import { ThemeIcon, TreeItem } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Rule } from '../../host/protocol/rules.ts';
import type { Resolved } from '../../host/protocol/settings.ts';
import { ruleSentence } from '../../host/protocol/wording/rules.ts';
import type { TreeContent, TreeNode } from '../ui/host-tree.ts';
import { lastNames } from '../ui/paths.ts';
import { labelText, tooltip } from '../ui/text.ts';
import { type DefaultKey, defaultKeys, defaultLabel } from './defaults.ts';

export async function contentOf(host: HostConnection): Promise<TreeContent> {
  const [{ rules }, { settings, notices }] = await Promise.all([
    host.request('memories/rules', {}),
    host.request('memories/status', {}),
  ]);
  const ignored = notices.find((notice) => notice.code === 'project-ignored');
  const defaults = defaultKeys.filter((key) => settings[key].origin === 'project');
  return {
    nodes: [
      ...rules.map((rule) => ruleNode(host, rule)),
      ...defaults.map((key) => defaultNode(host, key, settings[key])),
    ],
    message: ignored && t('Codex ignores this project’s defaults until you trust the folder in Codex.'),
  };
}

function ruleNode(host: HostConnection, rule: Rule): TreeNode & { rule: Rule } {
  const [icon, label] = summaryOf(rule);
  return {
    host,
    rule,
    id: `rule/${rule.id}`,
    item: () =>
      Object.assign(new TreeItem(labelText(label)), {
        description: t('never learned from'),
        iconPath: new ThemeIcon(icon),
        contextValue: 'rule',
      }),
    tooltip: () => tooltip(ruleSentence(rule), t('A later choice for one thread overrides it.')),
  };
}

/** The whole sentence would push what tells rules apart out of a narrow view. */
function summaryOf(rule: Rule): [icon: string, label: string] {
  switch (rule.kind) {
    case 'folder':
      return ['folder', lastNames(rule.folder, 2)];
    case 'provider':
      return ['server', rule.provider];
    case 'short':
      return ['comment', t('Fewer than {turns} turns', { turns: rule.turns })];
  }
}

function defaultNode(
  host: HostConnection,
  key: DefaultKey,
  setting: Resolved<boolean>,
): TreeNode & { key: DefaultKey } {
  const label = defaultLabel(key, setting.value);
  return {
    host,
    key,
    id: key,
    item: () =>
      Object.assign(new TreeItem(label), {
        iconPath: new ThemeIcon('settings-gear'),
        contextValue: 'default',
      }),
    tooltip: () => tooltip(label, setting.file),
  };
}
