import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../../host/protocol/wording/language.ts';
import { projectRoot } from '../lib/paths.ts';

/** From the English to its translation. */
export type Bundle = Record<string, string>;

export function bundlePath(language: Language): string {
  return join(projectRoot, 'l10n', `bundle.l10n.${language}.json`);
}

export function readBundle(language: Language): Bundle {
  return JSON.parse(readFileSync(bundlePath(language), 'utf8')) as Bundle;
}
