import type { Manifest } from '../app/manifest.ts';

export const manifest = { commands: { showControls: { title: 'Show Controls' } } } satisfies Manifest;
