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
      menus: [{ ...steering, group: '2_use@2' }],
    },
    newThread: {
      title: 'New Thread…',
      icon: '$(add)',
      palette: when.enabled,
      menus: [{ menu: 'view/title', when: `${inThreads} && ${when.enabled}`, group: 'navigation@0' }],
    },
    resume: {
      title: 'Resume in a Terminal',
      icon: '$(terminal)',
      palette: when.enabled,
      menus: [
        { ...steering, group: '2_use@1' },
        { ...steering, group: 'inline@9' },
      ],
    },
    showGivenSummary: {
      title: 'Show the Summary a Thread Was Given',
      palette: when.connected,
      menus: [{ ...looking, group: '1_open@8' }],
    },
    showCitations: {
      title: 'Show the Memories a Thread Cited',
      palette: when.connected,
      menus: [{ ...looking, group: '1_open@9' }],
    },
  },
  contributes: {
    terminal: { profiles: [{ id: profileId, title: 'Codex (no memories)', icon: 'circle-slash' }] },
  },
} satisfies Manifest;
