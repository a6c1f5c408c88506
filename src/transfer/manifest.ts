import { type Manifest, when } from '../app/manifest.ts';

const inMemories = 'view == codexMemories.memories';
const onThread = 'view == codexMemories.threads && viewItem =~ /^thread/';

export const manifest = {
  commands: {
    rememberThread: {
      title: 'Remember This Thread…',
      palette: when.enabled,
      menus: [
        { menu: 'view/item/context', when: `${onThread} && ${when.enabled}`, group: '7_modification@1' },
      ],
    },
    export: {
      title: 'Export Memories…',
      palette: when.connected,
      menus: [{ menu: 'view/title', when: `${inMemories} && ${when.connected}`, group: '8_transfer@1' }],
    },
    import: {
      title: 'Import Memories…',
      palette: when.enabled,
      menus: [{ menu: 'view/title', when: `${inMemories} && ${when.enabled}`, group: '8_transfer@2' }],
    },
    reset: {
      title: 'Reset All Memories…',
      palette: when.connected,
      menus: [{ menu: 'view/title', when: `${inMemories} && ${when.connected}`, group: '9_reset' }],
    },
  },
} satisfies Manifest;
