import { t } from '@vscode/l10n';

export const layersMessages = {
  'role-replaced': (values: { name: string; by: string }): string =>
    t('Codex takes the role {name} from {by} instead.', values),
};
