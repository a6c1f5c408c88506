import { type Manifest, when } from '../app/manifest.ts';

export const manifest = {
  commands: {
    showSecrets: { title: 'Show Secrets in Memories', palette: when.connected },
    reviewBeforeSharing: {
      title: 'Review Before Sharing',
      icon: '$(shield)',
      palette: when.connected,
      menus: [{ menu: 'view/title', when: `view == codexMemories.folder && ${when.connected}` }],
    },
    dismissSecret: { title: 'Dismiss as a False Alarm', palette: false },
  },
} satisfies Manifest;
