import { type Manifest, when } from '../app/manifest.ts';

export const layersView = 'codexMemories.layers';

const onMemory = 'view == codexMemories.memories && viewItem == memory';

export const manifest = {
  commands: {
    showLayers: { title: 'Show Layers', palette: when.connected },
    promote: {
      title: 'Promote Memory…',
      icon: '$(arrow-up)',
      palette: when.connected,
      menus: [
        { menu: 'view/item/context', when: onMemory, group: '7_modification@0' },
        { menu: 'editor/context', when: 'resourceScheme == codex-memory', group: 'codexMemories@0' },
      ],
    },
    setUpProject: {
      title: 'Set Up Project…',
      icon: '$(wand)',
      palette: when.connected,
      menus: [
        { menu: 'view/title', when: `view == ${layersView} && ${when.connected}`, group: 'navigation@1' },
      ],
    },
    openLayer: { title: 'Open File', palette: false },
  },
  views: [{ id: layersView, name: 'Layers', visibility: 'collapsed' }],
} satisfies Manifest;
