import { configProblem } from '../codex/config-check.ts';
import { type Config, configOf } from '../codex/config-layers.ts';
import { type Stores, storesOf } from '../codex/stores.ts';
import { type Extractions, extractions } from '../codex/thread-jobs.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { grouped } from '../protocol/grouped.ts';
import type { Finding, Severity } from '../protocol/health.ts';
import type { Message } from '../protocol/messages.ts';
import type { Thread, ThreadList } from '../protocol/threads.ts';
import { type Settings, settingsOf } from '../settings/resolve.ts';
import { Survey } from '../threads/survey.ts';

export type Check = (exam: Exam) => Finding[] | Promise<Finding[]>;

/** A home at one moment. Each part is read when a check first needs it, so that a broken part fails only those checks. */
export class Exam {
  readonly host: Host;
  readonly cwd: string;
  readonly signal: AbortSignal;
  readonly now = Date.now();
  readonly config: Config;
  readonly configProblem: Message | undefined;
  /** For a broken config, what can still be read of it. */
  readonly settings: Settings;

  #stores: Stores | undefined;
  #survey: Survey | undefined;
  #list: ThreadList | undefined;
  #staleAt = Infinity;

  constructor({ host, cwd, signal }: Call) {
    this.host = host;
    this.cwd = cwd;
    this.signal = signal;
    this.config = configOf(host, cwd);
    this.configProblem = configProblem(this.config);
    this.settings = settingsOf(this.config);
  }

  get stores(): Stores {
    return (this.#stores ??= storesOf(this.host, this.cwd, this.config));
  }

  get extractions(): Extractions {
    return extractions(this.host, this.stores.active);
  }

  get survey(): Survey {
    return (this.#survey ??= new Survey(this.host, this.cwd, this.settings));
  }

  /** Of all projects, newest first. */
  get threads(): readonly Thread[] {
    return (this.#list ??= this.survey.list(() => true)).threads;
  }

  /** The threads whose latest recap waits for a consolidation. */
  get unconsolidated(): Thread[] {
    return this.threads.filter((thread) => thread.contributes && thread.consolidationAt !== undefined);
  }

  /** Whether a message sent now would start Codex's pipeline. */
  get generates(): boolean {
    return this.settings.enabled && !this.configProblem;
  }

  get staleAt(): number | null {
    const time = Math.min(this.#staleAt, this.#list?.staleAt ?? Infinity);
    return time === Infinity ? null : time;
  }

  /** What does no harm while memories are off is only worth knowing. */
  whileOn(severity: Severity): Severity {
    return this.settings.enabled ? severity : 'info';
  }

  /** Whether the time has come. If not, the diagnosis goes stale when it does. */
  isPast(time: number): boolean {
    if (time > this.now) this.#staleAt = Math.min(this.#staleAt, time);
    return time <= this.now;
  }
}

export function idsOf(threads: readonly Thread[]): string[] {
  return threads.map(({ id }) => id);
}

/** Whether Codex extracts it, now or after a wait, with no new message in it. */
export function willBeRead({ queuePosition, eligibleAt }: Thread): boolean {
  return queuePosition !== undefined || eligibleAt !== null;
}

/** The largest group first. */
export function groupsBySize<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): [Key, Item[]][] {
  return [...grouped(items, keyOf)].toSorted(([, a], [, b]) => b.length - a.length);
}
