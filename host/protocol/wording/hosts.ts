import { t } from '@vscode/l10n';

export const hostsMessages = {
  'host-stopped': (values: { cause: string }): string =>
    t('The host stopped ({cause}). It restarts by itself.', values),
  'host-switched': (): string => t('Nothing was done: this belongs to a host that is no longer connected.'),
};
