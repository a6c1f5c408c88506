import type { Manifest } from '../app/manifest.ts';

export const manifest = { commands: {} } satisfies Manifest;
