import { type Manifest, when } from '../app/manifest.ts';

export const manifest = {
  commands: {
    enable: { title: 'Enable Memories', palette: `!${when.enabled}` },
    disable: { title: 'Disable Memories', palette: when.enabled },
    toggleGlobalUse: { title: 'All New Threads: Toggle Use of Memories', palette: when.connected },
    toggleGlobalGenerate: {
      title: 'All New Threads: Toggle Generation of Memories',
      palette: when.connected,
    },
    toggleExternalContext: {
      title: 'Toggle Exclusion of Threads with External Context',
      palette: when.connected,
    },
    editSetting: { title: 'Edit a Memory Setting…', palette: when.connected },
    openConfig: { title: 'Open Codex Config', palette: when.connected },
    openSettings: { title: 'Open Extension Settings', palette: false },
  },
} satisfies Manifest;
