import { type Manifest, when } from '../app/manifest.ts';

export const manifest = {
  commands: {
    showOverview: {
      title: 'Show Overview',
      icon: '$(dashboard)',
      palette: when.connected,
      menus: [
        {
          menu: 'view/title',
          when: `view =~ /^codexMemories\\.(threads|memories)$/ && ${when.connected}`,
          group: 'navigation@9',
        },
        {
          menu: 'view/title',
          when: `view =~ /^codexMemories\\.(?!threads|memories)/ && ${when.connected}`,
        },
      ],
    },
  },
} satisfies Manifest;
