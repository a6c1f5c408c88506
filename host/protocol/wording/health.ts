import { t } from '@vscode/l10n';
import type { FailureCause } from '../threads.ts';
import { type ConsolidationFault, consolidationAdvice, extractionAdvice } from './job-advice.ts';
import { numberText } from './language.ts';
import { failureCause } from './thread-state.ts';
import { clockTime } from './time.ts';

interface Override {
  key: string;
  value: string;
  file: string;
  loser: string;
}

interface Running {
  count: number;
  minutes: number;
}

interface Chronicle {
  count: number;
  file: string;
  since: number;
}

const setupMessages = {
  'doctor-check-failed': (): string => t('A check could not run.'),
  'doctor-no-home': (values: { home: string }): string =>
    t('There is no Codex home at {home}. Start Codex once, or name the home that it uses.', values),
  'doctor-memories-off': ({ file }: { file?: string }): string =>
    file === undefined
      ? t('Memories are off, as they are until you enable them. Codex neither makes nor uses any.')
      : t('Memories are turned off in {file}, so Codex neither makes nor uses any.', { file }),
  'doctor-use-off': (values: { file: string }): string =>
    t('use_memories is off in {file}, so new threads are given no memories.', values),
  'doctor-generate-off': (values: { file: string }): string =>
    t('generate_memories is off in {file}, so new threads are never remembered.', values),
  'doctor-window-closed': (values: { days: number; hours: number }): string =>
    t(
      'No thread can be extracted: with max_rollout_age_days at {days}, each is too old before it has been idle for {hours} h.',
      values,
    ),
  'doctor-overridden': (values: Override): string =>
    t('{file} sets {key} to {value}, which overrides your choice in {loser}.', { ...values }),
  'doctor-old-key-wins': (values: Override): string =>
    t('The old key features.memory_tool is {value} in {file}, and beats {key} in {loser}.', { ...values }),
  'doctor-default-models': (values: { provider: string }): string =>
    t(
      'Codex asks your provider, {provider}, for OpenAI’s default models. It may lack them, or bill you for them. Set both extract_model and consolidation_model.',
      values,
    ),
  'doctor-cross-provider': (values: { count: number; provider: string; current: string }): string =>
    t(
      'Threads held with {provider} that Codex would send to {current} for extraction: {count}. Exclude those that must not go there.',
      values,
    ),
  'doctor-quota-paused': (): string => t('Paused for quota.'),
  'doctor-quota-unknown': (values: { cause: string }): string =>
    t(
      'The quota is unknown, so Codex may be paused for it, which leaves no trace. The lookup gave: {cause}',
      values,
    ),
  'doctor-instructions-cut': (values: {
    file: string;
    line: number;
    limit: number;
    needed: number;
  }): string =>
    t(
      'Codex does not read {file} from line {line} on: the project’s instructions take {needed} bytes, and it stops at {limit}. Shorten them, or raise project_doc_max_bytes.',
      values,
    ),
  'doctor-instructions-hidden': ({ empty, ...files }: { file: string; by: string; empty: boolean }): string =>
    empty
      ? t('The empty {by} hides {file}, so Codex reads neither. Delete the empty one.', files)
      : t('Codex reads {by} in place of {file}.', files),
  'doctor-role-invalid': (values: { file: string }): string => t('The role in {file} is not loaded.', values),
};

const pipelineMessages = {
  'doctor-extractions-failed': (values: {
    failure: FailureCause;
    final: number;
    retrying: number;
    cause: string;
  }): string =>
    sentences(
      t('Extraction failed: {cause}.', { cause: failureCause(values.failure) }),
      values.final > 0 && t('Threads that failed for good: {count}.', { count: values.final }),
      values.retrying > 0 && t('Threads that Codex will try again: {count}.', { count: values.retrying }),
      extractionAdvice(values.failure),
      t('Codex recorded: {cause}', { cause: values.cause }),
    ),
  'doctor-extraction-running': ({ count, minutes }: Running): string =>
    t('Extractions that are running: {count}, for {age}.', { count, age: ageOf(minutes) }),
  'doctor-extraction-slow': ({ count, minutes }: Running): string =>
    t(
      'Extractions that have run unusually long: {count}, for {age}. If Codex is still open, close it to stop them. It frees them an hour after their start.',
      { count, age: ageOf(minutes) },
    ),
  'doctor-extraction-cut-off': ({ count, minutes }: Running): string =>
    t('Extractions that began {age} ago and never ended: {count}. They are back in the queue.', {
      count,
      age: ageOf(minutes),
    }),
  'doctor-consolidation-running': ({ minutes }: { minutes: number }): string =>
    t('A consolidation has been running for {age}.', { age: ageOf(minutes) }),
  'doctor-consolidation-slow': ({ minutes }: { minutes: number }): string =>
    t(
      'A consolidation has been running for {age}, which is unusually long. It may be looping and spending quota, as it does on a failing Stop hook. Close Codex to stop it.',
      { age: ageOf(minutes) },
    ),
  'doctor-consolidation-cut-off': ({ minutes, until }: { minutes: number; until: number | null }): string =>
    sentences(
      t('A consolidation began {age} ago and was cut off.', { age: ageOf(minutes) }),
      until === null
        ? t('Codex starts another with your next message.')
        : t('Codex starts no other until {time}.', { time: clockTime(until) }),
    ),
  'doctor-consolidation-failed': ({ fault, cause }: { fault: ConsolidationFault; cause: string }): string =>
    sentences(
      t('Consolidation failed ({cause}), so the summary is not updated.', { cause }),
      consolidationAdvice(fault),
    ),
  'doctor-consolidation-stalled': ({ count, since }: { count: number; since: number }): string =>
    t(
      'Consolidation has been due since {time}, and Codex skipped it with no error, as it does when quota is low or the folder is locked. Recaps that wait: {count}.',
      { count, time: clockTime(since) },
    ),
  'doctor-backlog': ({ until, ...counts }: { count: number; perTurn: number; until: number }): string =>
    t(
      'Threads that are likely to grow too old before their turn: {count}, the first at {time}. Codex takes {perTurn} with each message, newest first. Taking more spends more quota.',
      { ...counts, time: clockTime(until) },
    ),
  'doctor-next-extraction': (values: { count: number; perTurn: number }): string =>
    t(
      'Threads that are ready: {count}. Codex extracts up to {perTurn} each time you send a message.',
      values,
    ),
  'doctor-next-eligible': ({ count, until }: { count: number; until: number }): string =>
    t(
      'Threads that are not due yet: {count}. Codex takes the first with a message that you send after {time}.',
      {
        count,
        time: clockTime(until),
      },
    ),
  'doctor-next-consolidation': ({ count, until }: { count: number; until: number | null }): string =>
    until === null
      ? t('Recaps that wait for consolidation: {count}. It is due with your next message.', { count })
      : t('Recaps that wait for consolidation: {count}. It is due with your first message after {time}.', {
          count,
          time: clockTime(until),
        }),
  'doctor-nothing-due': (values: { hours: number }): string =>
    t(
      'Nothing is due. Once your next thread has been idle for {hours} h, a message in any other thread has Codex extract it.',
      values,
    ),
};

const storeMessages = {
  'doctor-store-linked': (values: { root: string }): string =>
    t(
      '{root} is a link or a file, so Codex makes no memories and records no error. Put a real folder in its place.',
      values,
    ),
  'doctor-store-inactive': ({
    chosen,
    ...roots
  }: {
    active: string;
    other: string;
    chosen: boolean;
  }): string =>
    sentences(
      t('Most of your memories are in {other}, but Codex uses {active}.', roots),
      chosen
        ? t('The config chooses that store.')
        : t('With no version set, Codex chooses by whether the folder memories exists.'),
    ),
  'doctor-store-left': (values: { active: string; other: string }): string =>
    t('Codex uses {active}. The memories in {other} are not used.', values),
  'doctor-summary-missing': (values: { count: number }): string =>
    t(
      'memory_summary.md is missing or empty, so new threads are given nothing. Consolidation is the step that writes it. Recaps that are there for it: {count}.',
      values,
    ),
  'doctor-summary-cut': ({ bytes, limit }: { bytes: number; limit: number }): string =>
    t(
      'The summary has {bytes} bytes, and Codex cuts its middle to fit {limit}. Forget what you no longer need.',
      { bytes: numberText(bytes), limit: numberText(limit) },
    ),
  'doctor-summary-ready': ({ bytes }: { bytes: number }): string =>
    t(
      'Memories are on, use_memories is on, and the summary has {bytes} bytes. Only a thread’s own log shows whether it was given the summary.',
      { bytes: numberText(bytes) },
    ),
  'doctor-secrets': (values: { count: number }): string =>
    t(
      'Secrets in the memories, which Codex can send to the model: {count}. Scrub them, then rotate them.',
      values,
    ),
  'doctor-unscanned': (): string => t('A file was not checked for secrets.'),
  'doctor-chronicle': chronicleSentence,
  'doctor-chronicle-running': (values: Chronicle): string =>
    sentences(
      t('Chronicle is turned off but still runs, and spends quota. Quit the Codex app to stop its recorder.'),
      chronicleSentence(values),
    ),
};

export const healthMessages = { ...setupMessages, ...pipelineMessages, ...storeMessages };

function chronicleSentence({ count, file, since }: Chronicle): string {
  return t('Chronicle’s screen summaries: {count}. The newest, {file}, arrived at {time}.', {
    count,
    file,
    time: clockTime(since),
  });
}

function sentences(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(' ');
}

function ageOf(minutes: number): string {
  if (minutes === 0) return t('under a minute');
  return minutes < 120
    ? t('{minutes} min', { minutes })
    : t('{hours} h', { hours: Math.floor(minutes / 60) });
}
