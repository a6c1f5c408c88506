import { type Manifest, when } from '../app/manifest.ts';

export const profileId = 'codexMemories.noMemories';

const inThreads = 'view == codexMemories.threads';
const onThread = `${inThreads} && viewItem =~ /^thread/`;
const steering = { menu: 'view/item/context', when: `${onThread} && ${when.enabled} && !listMultiSelection` };
const looking = { menu: 'view/item/context', when: `${onThread} && !listMultiSelection` };

export const manifest = {
  commands: {
    toggleUse: {
      title: 'This Thread: Toggle Use of Memories',
      palette: when.enabled,
      menus: [{ ...steering, group: '1_choice@3' }],
    },
    newThread: {
      title: 'New Thread…',
      icon: '$(add)',
      palette: when.enabled,
      menus: [{ menu: 'view/title', when: `${inThreads} && ${when.enabled}`, group: 'navigation@0' }],
    },
    resume: {
      title: 'Resume Thread in a Terminal',
      icon: '$(terminal)',
      palette: when.enabled,
      menus: [
        { ...steering, group: '0_open@2' },
        { ...steering, group: 'inline@9' },
      ],
    },
    showGivenSummary: {
      title: 'Show the Summary a Thread Was Given',
      palette: when.connected,
      menus: [{ ...looking, group: '0_open@3' }],
    },
    showCitations: {
      title: 'Show the Memories a Thread Cited',
      palette: when.connected,
      menus: [{ ...looking, group: '0_open@4' }],
    },
  },
  contributes: {
    terminal: { profiles: [{ id: profileId, title: 'Codex (no memories)', icon: 'circle-slash' }] },
  },
} satisfies Manifest;
