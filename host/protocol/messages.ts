import { changesMessages } from './wording/changes.ts';
import { coreMessages } from './wording/core.ts';
import { folderMessages } from './wording/folder.ts';
import { healthMessages } from './wording/health.ts';
import { hostsMessages } from './wording/hosts.ts';
import { layersMessages } from './wording/layers.ts';
import { memoriesMessages } from './wording/memories.ts';
import { rulesMessages } from './wording/rules.ts';
import { secretsMessages } from './wording/secrets.ts';
import { settingsMessages } from './wording/settings.ts';
import { terminalMessages } from './wording/terminal.ts';
import { threadsMessages } from './wording/threads.ts';
import { transferMessages } from './wording/transfer.ts';
import { updateMessages } from './wording/update.ts';

const wording = {
  ...coreMessages,
  ...hostsMessages,
  ...settingsMessages,
  ...threadsMessages,
  ...rulesMessages,
  ...terminalMessages,
  ...updateMessages,
  ...folderMessages,
  ...memoriesMessages,
  ...secretsMessages,
  ...changesMessages,
  ...transferMessages,
  ...layersMessages,
  ...healthMessages,
};

type Wording = typeof wording;
type Values<Code extends keyof Wording> = Parameters<Wording[Code]> extends [infer Given] ? Given : unknown;

/** A code with the values that its sentence needs: `{ code: 'disk-full', path }`. `because` is said after it. */
export type Message = {
  [Code in keyof Wording]: { code: Code; because?: Message } & Values<Code>;
}[keyof Wording];

/** The sentence for a message, in the user's language. */
export function say(message: Message): string {
  const word = wording[message.code] as (values: Message) => string;
  return message.because ? `${word(message)} ${say(message.because)}` : word(message);
}
