import { brokenConfigWelcome, type Manifest } from '../app/manifest.ts';

export const folderView = 'codexMemories.folder';

export const manifest = {
  commands: { showFolder: { title: 'Show Memory Folder' } },
  views: [
    {
      id: folderView,
      name: 'Codex Memory Folder',
      container: 'explorer',
      welcome: [
        {
          when: 'codexMemories.problem == codex-missing',
          contents:
            'Codex was not found on this host. Install it with "npm install -g @openai/codex", or say where it is.\n[Set Codex’s Path](command:codexMemories.openSettings)',
        },
        {
          when: 'codexMemories.problem == no-home',
          contents:
            'Codex has no home folder on this host yet. Run Codex once, or [say where its home is](command:codexMemories.openSettings).\n[Enable Memories](command:codexMemories.enable)',
        },
        brokenConfigWelcome,
        {
          when: '!codexMemories.problem && !codexMemories.enabled',
          contents:
            'Memories are off, and Codex has stored none.\n[Enable Memories](command:codexMemories.enable)',
        },
        {
          when: '!codexMemories.problem && codexMemories.enabled',
          contents:
            'Codex has stored nothing yet. It learns from a thread once that has been idle for some hours, when you next send a message.\n[Show Threads](command:codexMemories.threads.focus)',
        },
      ],
    },
  ],
  contributes: {
    resourceLabelFormatters: [
      { scheme: 'codex-memory', formatting: { label: '${authority}:${path}', separator: '/' } },
    ],
  },
} satisfies Manifest;
