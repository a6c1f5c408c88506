import { type Manifest, when } from '../app/manifest.ts';

export const rulesView = 'codexMemories.rules';

const onRule = `view == ${rulesView} && viewItem == rule && ${when.enabled}`;
const onDefault = `view == ${rulesView} && viewItem == default`;
const onProject = 'view == codexMemories.threads && viewItem == project';

export const manifest = {
  commands: {
    addRule: {
      title: 'Add a Rule: Never Learn From…',
      icon: '$(add)',
      palette: when.enabled,
      menus: [{ menu: 'view/title', when: `view == ${rulesView} && ${when.enabled}`, group: 'navigation@1' }],
    },
    excludeProject: {
      title: 'Never Learn from This Folder…',
      palette: false,
      menus: [{ menu: 'view/item/context', when: `${onProject} && ${when.enabled}`, group: '1_choice@1' }],
    },
    removeRule: {
      title: 'Remove a Rule',
      icon: '$(close)',
      palette: when.enabled,
      menus: ['inline', '1_choice'].map((group) => ({ menu: 'view/item/context', when: onRule, group })),
    },
    setProjectDefault: {
      title: 'This Project: Set a Default…',
      icon: '$(edit)',
      palette: when.connected,
      menus: [
        { menu: 'view/item/context', when: onDefault, group: 'inline' },
        { menu: 'view/item/context', when: onProject, group: '1_choice@2' },
      ],
    },
  },
  views: [
    {
      id: rulesView,
      name: 'Rules and Defaults',
      visibility: 'collapsed',
      welcome: [
        {
          when: when.enabled,
          contents:
            'A rule keeps Codex from learning from a folder, a model provider, or short threads.\n[Add a Rule](command:codexMemories.addRule)\nA project can also have [its own defaults](command:codexMemories.setProjectDefault) for Use and Generate.',
        },
        { when: when.disabled, contents: 'Rules can be added while memories are on.' },
      ],
    },
  ],
} satisfies Manifest;
