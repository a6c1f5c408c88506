import type { App } from './app/app.ts';
import * as changes from './changes/feature.ts';
import * as folder from './folder/feature.ts';
import * as health from './health/feature.ts';
import * as hosts from './hosts/feature.ts';
import * as layers from './layers/feature.ts';
import * as memories from './memories/feature.ts';
import * as overview from './overview/feature.ts';
import * as rules from './rules/feature.ts';
import * as secrets from './secrets/feature.ts';
import * as settings from './settings/feature.ts';
import * as status from './status/feature.ts';
import * as terminal from './terminal/feature.ts';
import * as threads from './threads/feature.ts';
import * as transfer from './transfer/feature.ts';
import * as update from './update/feature.ts';
import * as welcome from './welcome/feature.ts';

export const features: readonly { activate(app: App): void }[] = [
  hosts,
  settings,
  status,
  folder,
  threads,
  rules,
  terminal,
  update,
  memories,
  secrets,
  changes,
  transfer,
  layers,
  health,
  overview,
  welcome,
];
