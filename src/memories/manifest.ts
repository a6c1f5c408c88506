import { brokenConfigWelcome, type Manifest, when } from '../app/manifest.ts';

export const memoriesView = 'codexMemories.memories';

const inTitle = { menu: 'view/title', when: `view == ${memoriesView}` };

export const manifest = {
  commands: {
    showMemories: { title: 'Show Memories' },
    search: { title: 'Search Memories…', icon: '$(search)', menus: [{ ...inTitle, group: 'navigation@1' }] },
    showGiven: {
      title: 'What Codex Is Given',
      icon: '$(eye)',
      menus: [{ ...inTitle, group: 'navigation@2' }],
    },
    copyMemory: {
      title: 'Copy Text',
      palette: false,
      menus: [
        { menu: 'view/item/context', when: `view == ${memoriesView} && viewItem == memory`, group: '9_copy' },
      ],
    },
  },
  views: [
    {
      id: memoriesView,
      name: 'Memories',
      welcome: [
        brokenConfigWelcome,
        {
          when: when.enabled,
          contents:
            'Codex has remembered nothing yet. It learns from a thread once that has been idle for some hours, when you next send a message. You can also tell it something now.\n[Remember…](command:codexMemories.remember)',
        },
        {
          when: when.disabled,
          contents:
            'Memories are off, and Codex has stored none.\n[Enable Memories](command:codexMemories.enable)\nNew to this? [Get started](command:codexMemories.getStarted).',
        },
      ],
    },
  ],
} satisfies Manifest;
