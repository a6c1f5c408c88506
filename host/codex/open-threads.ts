import { readdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { identityOf, ifExists, statOf } from '../core/files.ts';
import { type Host, perHost } from '../core/host.ts';
import { isRunning } from '../core/process.ts';
import { causeOf } from '../protocol/failure.ts';
import { choicesIn, type LaunchChoices } from './launch-flags.ts';
import { openFilesIn } from './open-files.ts';
import { hasWriterLock, writerLocksFolder } from './thread-mode.ts';

export interface OpenThreads {
  /** By thread id: what the Codex that has it loaded was started with. */
  choices: ReadonlyMap<string, LaunchChoices>;
  /** Why the system could not be asked. Every lock then counts as held, by a Codex without choices. */
  problem?: string;
}

interface Lookup extends OpenThreads {
  locks: string;
  pids: number[];
  goodUntil: number;
}

/** A killed Codex leaves its lock file, which another may take up unseen. Only Linux can be asked often. */
const doubtLastsMs = process.platform === 'linux' ? 20 : 5000;

const state = perHost((): { last?: Lookup } => ({}));

/** A thread belongs to the process that holds its writer lock, so two Codexes can't be confused. */
export function openThreads(host: Host): OpenThreads {
  const folder = writerLocksFolder(host);
  const ids = (ifExists(() => readdirSync(folder)) ?? [])
    .map((name) => basename(name, '.lock'))
    .filter((id) => hasWriterLock(host, id));
  if (ids.length === 0) return { choices: new Map() };
  const locks = ids
    .map((id) => statOf(join(folder, `${id}.lock`)))
    .map((stats, index) => `${ids[index]}:${stats && identityOf(stats)}`)
    .join();
  const { last } = state(host);
  if (last?.locks === locks && Date.now() < last.goodUntil && last.pids.every(isRunning)) return last;
  const lookup = { locks, ...lookUp(folder, ids) };
  state(host).last = lookup;
  return lookup;
}

/** Undefined if no Codex has the thread loaded. */
export function openWith(host: Host, threadId: string): LaunchChoices | undefined {
  return hasWriterLock(host, threadId) ? openThreads(host).choices.get(threadId) : undefined;
}

function lookUp(folder: string, ids: string[]): Omit<Lookup, 'locks'> {
  try {
    const held = openFilesIn(realpathSync.native(folder))
      .map((file) => ({ ...file, id: basename(file.name, '.lock') }))
      .filter(({ id }) => ids.includes(id));
    const choices = new Map(held.map(({ id, argv }) => [id, choicesIn(argv)]));
    const goodUntil = choices.size === ids.length ? Infinity : Date.now() + doubtLastsMs;
    return { choices, pids: held.map(({ pid }) => pid), goodUntil };
  } catch (error) {
    const choices = new Map(ids.map((id) => [id, {}]));
    return { choices, pids: [], goodUntil: Infinity, problem: causeOf(error) };
  }
}
