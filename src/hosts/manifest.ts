import { type Manifest, when } from '../app/manifest.ts';

export const manifest = {
  commands: {
    connect: { title: 'Connect to Host…' },
    chooseProject: {
      title: 'Choose a Project on the Host…',
      palette: `codexMemories.remote && ${when.connected}`,
    },
    reconnect: { title: 'Restart Host' },
    showLog: { title: 'Show Log' },
  },
  settings: {
    codexPath: {
      type: 'string',
      default: '',
      scope: 'machine',
      description:
        'The Codex program of the local host. If empty, the one on PATH, else the one inside the official Codex extension.',
    },
    codexHome: {
      type: 'string',
      default: '',
      scope: 'machine',
      description: 'Codex’s home on the local host. If empty, $CODEX_HOME, else ~/.codex.',
    },
    hosts: {
      type: 'array',
      default: [],
      scope: 'machine',
      description:
        'Other machines whose Codex this window can show. Each needs Codex, and Node 22.13 or later.',
      items: {
        type: 'object',
        required: ['name'],
        oneOf: [{ required: ['ssh'] }, { required: ['command'] }],
        additionalProperties: false,
        properties: {
          name: { type: 'string', minLength: 1, description: 'What the status bar calls it.' },
          ssh: {
            type: 'string',
            description: 'An alias from ~/.ssh/config, or user@host with an optional :port.',
          },
          command: {
            type: 'array',
            items: { type: 'string' },
            minItems: 1,
            examples: [
              ['docker', 'exec', '-i', 'my-container'],
              ['wsl', '-e'],
              ['kubectl', 'exec', '-i', 'my-pod', '--'],
            ],
            description:
              'A program that runs its further arguments on the host and passes stdin on. No shell reads it.',
          },
          node: { type: 'string', description: 'Node’s path on the host. If left out, it is searched for.' },
          codexPath: { type: 'string', description: 'The Codex program on the host.' },
          codexHome: { type: 'string', description: 'Codex’s home on the host.' },
          cwd: { type: 'string', description: 'The project to start in. If left out, the one used last.' },
        },
      },
    },
    defaultHost: {
      type: 'string',
      default: '',
      scope: 'machine',
      description: 'The name of the host that a new window connects to. If empty, the local host.',
    },
  },
} satisfies Manifest;
