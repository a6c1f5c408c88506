import type { Manifest } from './app/manifest.ts';
import { manifest as changes } from './changes/manifest.ts';
import { manifest as folder } from './folder/manifest.ts';
import { manifest as health } from './health/manifest.ts';
import { manifest as hosts } from './hosts/manifest.ts';
import { manifest as layers } from './layers/manifest.ts';
import { manifest as memories } from './memories/manifest.ts';
import { manifest as overview } from './overview/manifest.ts';
import { manifest as rules } from './rules/manifest.ts';
import { manifest as secrets } from './secrets/manifest.ts';
import { manifest as settings } from './settings/manifest.ts';
import { manifest as status } from './status/manifest.ts';
import { manifest as terminal } from './terminal/manifest.ts';
import { manifest as threads } from './threads/manifest.ts';
import { manifest as transfer } from './transfer/manifest.ts';
import { manifest as update } from './update/manifest.ts';
import { manifest as welcome } from './welcome/manifest.ts';

/** In the order of their views and settings. `scripts/manifest.ts` writes them into package.json. */
export const manifests: readonly Manifest[] = [
  hosts,
  settings,
  status,
  folder,
  memories,
  threads,
  rules,
  terminal,
  update,
  secrets,
  changes,
  transfer,
  layers,
  health,
  overview,
  welcome,
];
