import type { Reply } from '../sandbox/model-reply.ts';

export interface DemoThread {
  project: 'ferry-times' | 'pantry' | 'trailcam';
  name: string;
  idleHours: number;
  prompt: string;
  answer: Reply;
  /** The model's answer when Codex mines the thread. */
  extraction?: Reply;
  archived?: boolean;
  excluded?: boolean;
}

/** What Codex has already been through. All of it is invented. */
export const earlierThreads: DemoThread[] = [
  {
    project: 'ferry-times',
    name: 'Fix departures after midnight',
    idleHours: 20,
    prompt: 'The 00:15 sailing shows under the wrong day. Write the failing test first, then fix it.',
    answer: { text: 'Sailings before 04:00 now belong to the previous service day. The new test passes.' },
    extraction: {
      recap: {
        title: 'Departures after midnight',
        preferences: ['Write the failing test before fixing a bug.'],
        knowledge: [
          'A ferry-times service day runs from 04:00 to 04:00, Europe/Oslo.',
          'Run one test file with `pnpm vitest run <path>`.',
        ],
        failures: ['Comparing UTC dates broke on the night that the clocks change; use `serviceDay()`.'],
        keywords: ['serviceDay', 'src/timetable.ts', 'daylight saving'],
      },
    },
  },
  {
    project: 'ferry-times',
    name: 'Release 2.4',
    idleHours: 52,
    prompt: 'Get 2.4 ready. Keep the changelog to what passengers notice, and never push for me.',
    answer: { text: 'The changelog and the tag v2.4.0 are ready for you to push.' },
    extraction: {
      recap: {
        title: 'Releasing ferry-times',
        preferences: [
          'Never push: prepare the commit and the tag, then stop.',
          'Keep changelogs to what users notice.',
        ],
        knowledge: ['Bump `CACHE_VERSION` in `sw.ts` with each release, or phones keep the old timetable.'],
        keywords: ['CHANGELOG.md', 'CACHE_VERSION', 'git tag'],
      },
    },
  },
  {
    project: 'ferry-times',
    name: 'Connect to the staging database',
    idleHours: 77,
    prompt: 'Why is the delays page slow on staging?',
    answer: { text: 'The query scanned every sailing. An index takes it from 1.8 s to 12 ms.' },
    extraction: {
      recap: {
        title: 'Slow delays page on staging',
        knowledge: [
          'The delays query needs the index on `(route_id, departs_at)`.',
          // An invented password, so that the search for secrets has something to find.
          'Staging is at postgres://ferry:Kp7vQ2xLm9Tz4w@db.staging.example:5432/ferry',
        ],
        keywords: ['EXPLAIN ANALYZE', 'sailings', 'staging'],
      },
    },
  },
  {
    project: 'pantry',
    name: 'Parse quantities such as "1½ cups"',
    idleHours: 30,
    prompt: 'Recipes with ½ and ⅓ import as zero. Fix that without a new dependency.',
    answer: { text: 'Quantities are now read as fractions, with the standard library alone.' },
    extraction: {
      recap: {
        title: 'Fractions in imported recipes',
        preferences: ['Ask before adding a dependency.'],
        knowledge: [
          'pantry uses uv: run its tests with `uv run pytest -q`.',
          'Quantities are `Fraction`s, never floats.',
        ],
        failures: ['NFKC turns "1½" into "11⁄2"; split the whole number off first.'],
        keywords: ['parse_quantity', 'unicodedata', 'Fraction'],
      },
    },
  },
  {
    project: 'pantry',
    name: 'Move the shopping list to SQLite',
    idleHours: 140,
    prompt: 'Replace the JSON file with SQLite. Small commits, please.',
    answer: { text: 'Done in four commits. The old file is imported on first start.' },
    extraction: {
      recap: {
        title: 'Shopping list in SQLite',
        preferences: ['Make small commits, each with passing tests.'],
        knowledge: ['pantry numbers its migrations with `PRAGMA user_version`.'],
        keywords: ['pantry/store.py', 'user_version'],
      },
    },
  },
  {
    project: 'trailcam',
    name: 'Cut the battery drain at night',
    idleHours: 100,
    prompt: 'The camera is flat after three nights. Measure before you change anything.',
    answer: { text: 'The SD card stayed powered in deep sleep. Switching it off saves 11 mA.' },
    extraction: {
      recap: {
        title: 'Battery drain in deep sleep',
        preferences: ['Measure before optimizing, and show the numbers.'],
        knowledge: ['trailcam must pull GPIO 13 low before deep sleep to power off the SD card.'],
        keywords: ['deep sleep', 'GPIO 13', 'cargo espflash'],
      },
    },
  },
  {
    project: 'trailcam',
    name: 'Read a week of serial logs',
    idleHours: 60,
    prompt: 'Go through all of these logs and tell me when the sensor misfires.',
    answer: { text: 'It misfires in the ten minutes after sunrise.' },
    extraction: {
      status: 400,
      text: '{"error":{"code":"context_length_exceeded","message":"Your input exceeds the context window of this model."}}',
    },
  },
  {
    project: 'ferry-times',
    name: 'What does git rerere do?',
    idleHours: 45,
    prompt: 'What does git rerere do?',
    answer: { text: 'It records how you resolved a conflict, and repeats that the next time.' },
    extraction: { recap: null },
  },
  {
    project: 'ferry-times',
    name: 'Draft a reply about the contract',
    idleHours: 26,
    excluded: true,
    prompt: 'Help me word a reply to the harbour about our contract.',
    answer: { text: 'Here is a short, friendly draft.' },
  },
  {
    project: 'ferry-times',
    name: 'Compare map tile providers',
    idleHours: 34,
    prompt: 'Look up which tile providers have sea charts.',
    answer: { text: 'Three of them do. Here is how they compare.', webSearch: true },
  },
  {
    project: 'pantry',
    name: 'Try a terminal interface',
    idleHours: 90,
    archived: true,
    prompt: 'Sketch a terminal interface for the shopping list.',
    answer: { text: 'Here is a sketch with two panes.' },
  },
  {
    project: 'ferry-times',
    name: 'Set up the project',
    idleHours: 500,
    prompt: 'Start a small web app that shows the next ferry.',
    answer: { text: 'The app runs, with one route and a first test.' },
  },
];

/** What Codex has yet to mine. */
export const laterThreads: DemoThread[] = [
  {
    project: 'ferry-times',
    name: 'Make the timetable work with a screen reader',
    idleHours: 9,
    prompt: 'The timetable is a pile of divs. Use real table markup, and always check with the keyboard.',
    answer: { text: 'It is now a table with row and column headers.' },
    extraction: {
      recap: {
        title: 'An accessible timetable',
        preferences: ['Check each change to the interface with the keyboard alone.'],
        knowledge: ['The timetable is a real `<table>`; delays are announced through `aria-live`.'],
        keywords: ['Timetable.tsx', 'aria-live'],
      },
    },
  },
  {
    project: 'ferry-times',
    name: 'Show cancelled sailings',
    idleHours: 0.3,
    prompt: 'Cancelled sailings should stay in the list, struck through.',
    answer: { text: 'I wrote the failing test first. Cancelled sailings now stay under their service day.' },
  },
];
