import { type Manifest, when } from '../app/manifest.ts';

export const manifest = {
  commands: {
    doctor: {
      title: "Why Aren't Memories Working?",
      icon: '$(pulse)',
      palette: when.connected,
      menus: [{ menu: 'view/title', when: `view == codexMemories.threads && ${when.connected}` }],
    },
    copyReport: { title: 'Copy Report', palette: when.connected },
  },
} satisfies Manifest;
