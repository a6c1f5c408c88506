import { type Manifest, when } from '../app/manifest.ts';

export const manifest = {
  commands: {
    update: {
      title: 'Update Memories Now…',
      icon: '$(sync)',
      palette: when.enabled,
      menus: [
        {
          menu: 'view/title',
          when: `view == codexMemories.threads && ${when.enabled}`,
          group: 'navigation@1',
        },
      ],
    },
  },
} satisfies Manifest;
