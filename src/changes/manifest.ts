import { type Manifest, when } from '../app/manifest.ts';

export const historyView = 'codexMemories.history';

const inMemories = 'view == codexMemories.memories';
const onEntry = `${inMemories} && viewItem == memory`;
const onThread = `${inMemories} && viewItem == sourceThread || view == codexMemories.threads && viewItem =~ /^thread/`;
const onProject = 'view =~ /^codexMemories\\.(memories|threads)$/ && viewItem == project';
const inMemoryFile = 'resourceScheme == codex-memory';
const onChange = (ability: string): string => `view == ${historyView} && viewItem =~ /${ability}/`;

export const manifest = {
  commands: {
    remember: {
      title: 'Remember…',
      icon: '$(add)',
      palette: when.enabled,
      menus: [{ menu: 'view/title', when: `${inMemories} && ${when.enabled}`, group: 'navigation@0' }],
    },
    rememberSelection: {
      title: 'Remember Selection in Codex…',
      palette: `${when.enabled} && editorHasSelection`,
      menus: [
        { menu: 'editor/context', when: `${when.enabled} && editorHasSelection`, group: 'codexMemories@3' },
      ],
    },
    forget: {
      title: 'Forget…',
      icon: '$(trash)',
      palette: when.connected,
      menus: [
        { menu: 'view/item/context', when: onEntry, group: 'inline@8' },
        { menu: 'view/item/context', when: onEntry, group: '7_modification@2' },
        { menu: 'editor/context', when: inMemoryFile, group: 'codexMemories@2' },
      ],
    },
    correct: {
      title: 'Correct…',
      icon: '$(edit)',
      palette: when.enabled,
      menus: [
        { menu: 'view/item/context', when: `${onEntry} && ${when.enabled}`, group: 'inline@7' },
        { menu: 'view/item/context', when: `${onEntry} && ${when.enabled}`, group: '7_modification@1' },
        { menu: 'editor/context', when: `${inMemoryFile} && ${when.enabled}`, group: 'codexMemories@1' },
      ],
    },
    forgetThread: {
      title: 'Forget Memories of a Thread…',
      palette: when.connected,
      menus: [{ menu: 'view/item/context', when: onThread, group: '7_modification@3' }],
    },
    forgetProject: {
      title: 'Forget Memories of a Project…',
      palette: false,
      menus: [
        {
          menu: 'view/item/context',
          when: onProject,
          group: '7_modification@4',
        },
      ],
    },
    scrub: { title: 'Scrub Secrets…', icon: '$(clear-all)', palette: when.connected },
    undo: {
      title: 'Undo Memory Change…',
      icon: '$(discard)',
      palette: when.connected,
      menus: [
        { menu: 'view/item/context', when: onChange('undoable'), group: 'inline@2' },
        { menu: 'view/item/context', when: onChange('undoable'), group: '7_modification@1' },
      ],
    },
    eraseCopy: {
      title: 'Erase Copy for Undo…',
      palette: false,
      menus: [{ menu: 'view/item/context', when: onChange('erasable'), group: '7_modification@2' }],
    },
    showHistory: { title: 'Show History', icon: '$(history)', palette: when.connected },
    openChange: {
      title: 'Open Changes',
      icon: '$(diff-multiple)',
      palette: false,
      menus: [{ menu: 'view/item/context', when: onChange('openable'), group: 'inline@1' }],
    },
  },
  views: [
    {
      id: historyView,
      name: 'History',
      visibility: 'collapsed',
      welcome: [
        {
          contents:
            'No changes in the last 30 days. What you remember or forget shows here, and so does what Codex learns while this window is open.',
        },
      ],
    },
  ],
} satisfies Manifest;
