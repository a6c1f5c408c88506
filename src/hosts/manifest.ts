import type { Manifest } from '../app/manifest.ts';

export const manifest = {
  commands: {
    reconnect: { title: 'Restart Host' },
    showLog: { title: 'Show Log' },
  },
  settings: {
    codexPath: {
      type: 'string',
      default: '',
      scope: 'machine',
      description:
        'The Codex program of the local host. If empty, the one on PATH, else the one inside the official Codex extension.',
    },
    codexHome: {
      type: 'string',
      default: '',
      scope: 'machine',
      description: 'Codex’s home on the local host. If empty, $CODEX_HOME, else ~/.codex.',
    },
  },
} satisfies Manifest;
