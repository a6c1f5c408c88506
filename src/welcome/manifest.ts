import { type Manifest, when } from '../app/manifest.ts';

export const walkthroughId = 'start';

// The images take the theme's colours through attributes, since the page refuses a style sheet.

const whatMemoriesAre =
  'Codex can carry what it learns in one thread into later ones. It keeps these memories in a folder on its own machine. ChatGPT’s memory on the web is separate, and nothing here shows or changes it.';

const enable = {
  id: 'enable',
  title: 'Turn memories on',
  description: `${whatMemoriesAre}\n[Enable Memories](command:codexMemories.enable)`,
  media: {
    svg: 'media/walkthrough/enable.svg',
    altText: 'Codex’s threads flow into its memories. ChatGPT’s memory stands apart.',
  },
  completionEvents: [`onContext:${when.enabled}`],
  when: `!${when.enabled}`,
};

/** VS Code ticks a step only as its context changes, which for memories that were on already it never does. */
const enabled = {
  ...enable,
  id: 'enabled',
  description: whatMemoriesAre,
  completionEvents: [...enable.completionEvents, 'onStepSelected'],
  when: when.enabled,
};

const remember = {
  id: 'remember',
  title: 'Remember a first fact',
  description:
    'Codex learns by itself, some hours after a thread goes quiet. You can also tell it something now.\nA memory is a hint that Codex may pass over or rewrite. Rules that it must follow belong in ``AGENTS.md``.\n[Remember…](command:codexMemories.remember)',
  media: {
    svg: 'media/walkthrough/remember.svg',
    altText: 'A fact joins the memories. Rules are in AGENTS.md, beside them.',
  },
  completionEvents: ['onContext:codexMemories.remembered'],
  when: when.enabled,
};

/** Remember is absent while memories are off, here as everywhere. */
const rememberLater = {
  ...remember,
  id: 'rememberLater',
  description:
    'Once memories are on, you can tell Codex something here.\nA memory is a hint that Codex may pass over or rewrite. Rules that it must follow belong in ``AGENTS.md``.',
  when: `!${when.enabled}`,
};

const look = {
  id: 'look',
  title: 'See what Codex is given',
  description:
    'Each new thread starts with one summary of your memories. Read it as Codex gets it. What is wrong can be corrected or forgotten in the Memories view.\n[Show the Summary](command:toSide:codexMemories.showGiven)',
  media: { svg: 'media/walkthrough/look.svg', altText: 'One summary goes to every new thread.' },
  completionEvents: ['onCommand:codexMemories.showGiven'],
};

const choose = {
  id: 'choose',
  title: 'Choose what Codex learns from',
  description:
    'The Threads view says why and when each thread is remembered, and lets you keep one out. For the current thread, click **Memories** in the status bar.\n[Show Threads](command:codexMemories.showThreads)',
  media: {
    svg: 'media/walkthrough/choose.svg',
    altText: 'Two threads contribute to the memories, and one is excluded.',
  },
  completionEvents: ['onCommand:codexMemories.showThreads'],
};

export const manifest = {
  commands: { getStarted: { title: 'Get Started' } },
  contributes: {
    walkthroughs: [
      {
        id: walkthroughId,
        title: 'Get Started with Codex Memories',
        description: 'See and control what Codex remembers.',
        steps: [enable, enabled, rememberLater, remember, look, choose],
      },
    ],
  },
} satisfies Manifest;
