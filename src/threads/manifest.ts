import { type Manifest, when } from '../app/manifest.ts';

export const threadsView = 'codexMemories.threads';

const inView = `view == ${threadsView}`;

/** A thread row's `contextValue` is `thread`, then the words that apply: `contributes`, `recap`, `pinned`. */
function onRow(condition: string, ...groups: string[]): { menu: string; when: string; group: string }[] {
  const row = `${inView} && viewItem =~ /^thread/ && ${condition}`;
  return groups.map((group) => ({ menu: 'view/item/context', when: row, group }));
}

export const manifest = {
  commands: {
    toggleContribute: { title: 'This Thread: Toggle Contribution to Memories', palette: when.enabled },
    excludeThreads: {
      title: 'Exclude from Memories',
      icon: '$(circle-slash)',
      palette: false,
      menus: [
        ...onRow(`${when.enabled} && viewItem =~ /contributes/`, 'inline@1'),
        ...onRow(`${when.enabled} && (viewItem =~ /contributes/ || listMultiSelection)`, '1_choice@1'),
      ],
    },
    includeThreads: {
      title: 'Contribute to Memories',
      icon: '$(check)',
      palette: false,
      menus: [
        ...onRow(`${when.enabled} && !(viewItem =~ /contributes/)`, 'inline@1'),
        ...onRow(`${when.enabled} && (!(viewItem =~ /contributes/) || listMultiSelection)`, '1_choice@2'),
      ],
    },
    openRecap: {
      title: 'Open Recap',
      icon: '$(go-to-file)',
      palette: false,
      menus: onRow('viewItem =~ /recap/', 'inline@2', '0_open@1'),
    },
    pinThread: {
      title: 'Pin as Current Thread',
      palette: false,
      menus: onRow(`${when.enabled} && !(viewItem =~ /pinned/)`, '2_current@1'),
    },
    unpinThread: {
      title: 'Unpin Current Thread',
      palette: false,
      menus: onRow(`${when.enabled} && viewItem =~ /pinned/`, '2_current@1'),
    },
    chooseThread: { title: 'Choose the Current Thread…', palette: when.enabled },
    copyThreadId: { title: 'Copy Thread ID', palette: false, menus: onRow('true', '8_copy@1') },
    showThreads: { title: 'Show Threads' },
    filterThreads: {
      title: 'Filter Threads by State…',
      icon: '$(filter)',
      palette: false,
      menus: [{ menu: 'view/title', when: inView, group: 'navigation@5' }],
    },
    clearThreadFilter: {
      title: 'Show All Threads',
      icon: '$(clear-all)',
      palette: false,
      menus: [
        { menu: 'view/title', when: `${inView} && codexMemories.threadsFiltered`, group: 'navigation@6' },
      ],
    },
  },
  views: [
    {
      id: threadsView,
      name: 'Threads',
      welcome: [
        {
          when: when.enabled,
          contents:
            'Codex has no threads on this host yet. Each one will show here, with why and when it is remembered.\n[New Thread…](command:codexMemories.newThread)',
        },
        {
          when: when.disabled,
          contents:
            'Codex has no threads on this host yet, and memories are off.\n[Enable Memories](command:codexMemories.enable)',
        },
      ],
    },
  ],
} satisfies Manifest;
