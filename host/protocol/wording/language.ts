import { config, type l10nJsonFormat, t } from '@vscode/l10n';

/** The languages besides English, as VS Code names them. */
export const languages = ['ja', 'ko', 'zh-cn'] as const;
export type Language = (typeof languages)[number];

/** The locale is kept among the translations, so that a sentence and the date in it can't disagree. */
const localeKey = '@locale';

export function useLanguage(locale: string, translations: l10nJsonFormat = {}): void {
  config({ contents: { ...translations, [localeKey]: locale } });
}

/** For `Intl` and `toLocaleString`. Until `useLanguage` is called it is undefined, which means the system's. */
export function userLocale(): string | undefined {
  const locale = t(localeKey);
  return locale === localeKey ? undefined : locale;
}

export function numberText(value: number): string {
  return value.toLocaleString(userLocale());
}
