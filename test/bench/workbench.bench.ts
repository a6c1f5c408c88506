import { strict as assert } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../scripts/lib/until.ts';
import { startWorkbench } from '../support/workbench/open.ts';
import type { Workbench } from '../support/workbench/workbench.ts';
import type { Bench } from './bench.ts';
import { canWatchProcesses, descendantsOf, processorShares } from './processes.ts';
import type { SeededHome } from './seeded-home.ts';
import { lastInputAt, noteInputs, shownAt } from './stopwatch.ts';

const picks = '.quick-input-list .monaco-list-row';
const rowsOf = (view: string) => `.pane:has(.pane-header[aria-label^="${view}"]) .monaco-list-row`;

/** What a command opens, and a text that shows once it has its data. */
const openings: [what: string, command: string, selector: string, text: string][] = [
  ['the folder', 'Codex Memories: Show Memory Folder', rowsOf('Codex Memory Folder'), 'MEMORY.md'],
  [
    'Threads, with Memories',
    'Codex Memories: Show Threads',
    `.sidebar:has([aria-label^="Memories"] .monaco-list-row)`,
    'part 0',
  ],
  ['Rules', 'Focus on Rules and Defaults View', rowsOf('Rules'), 'another'],
  ['History', 'Codex Memories: Show History', rowsOf('History'), 'Squash'],
  ['Layers', 'Codex Memories: Show Layers', rowsOf('Layers'), ''],
  ['what Codex is given', 'Codex Memories: What Codex Is Given', '.view-line', 'User'],
  ['the doctor', "Codex Memories: Why Aren't Memories Working?", picks, 'Copy Report'],
];

export async function workbench(bench: Bench, home: SeededHome) {
  await home.json('remember', 'Squash before merging.');
  await home.json('rules', 'add', '--provider', 'another', '--yes');
  const code = await startWorkbench(home);
  await shownAt(code.page, '.statusbar-item', 'Memories: On');
  await noteInputs(code.page);
  await sleep(3000);
  await views(bench, code);
  await searching(bench, code);
  await outsideChanges(bench, home, code);
  if (canWatchProcesses) await busyCodex(bench, home);
}

async function views(bench: Bench, code: Workbench) {
  const opening = (what: string, command: string, shown: () => Promise<number>) =>
    bench.timeFirst({
      name: `open ${what}`,
      async ours(clock) {
        const [end] = await Promise.all([shown(), code.run(command)]);
        clock.took(end - (await lastInputAt(code.page)));
        await code.press('Escape');
      },
    });
  for (const [what, command, selector, text] of openings)
    await opening(what, command, () => shownAt(code.page, selector, text));
  await opening('the overview', 'Codex Memories: Show Overview', async () => {
    await until('the overview', () =>
      code
        .webview()
        .getByText('Most used')
        .count()
        .catch(() => 0),
    );
    return Date.now();
  });
  await code.run('View: Close All Editors');
}

async function searching(bench: Bench, code: Workbench) {
  await code.run('Codex Memories: Search Memories');
  let step = 0;
  await bench.time({
    name: 'search, from typing to its hits',
    seconds: 2,
    async ours(clock) {
      const words = `step ${++step % 20}.1 before`;
      const [end] = await Promise.all([shownAt(code.page, picks, words), code.type(words, { enter: false })]);
      clock.took(end - (await lastInputAt(code.page)));
    },
  });
  await code.press('Escape');
}

async function outsideChanges(bench: Bench, home: SeededHome, code: Workbench) {
  const [config, memory] = [home.read(home.configPath), home.read('MEMORY.md')];
  let edits = 0;
  const changes: [name: string, selector: string, change: () => string, gapMs?: number][] = [
    ['a thread, to its row', rowsOf('Threads'), () => home.renameThread()],
    ['a thread every half second, to its row', rowsOf('Threads'), () => home.renameThread(), 500],
    [
      'MEMORY.md, to its row',
      rowsOf('Memories'),
      () => {
        home.write(
          'MEMORY.md',
          `${memory}\n# Task Group: New\napplies_to: cwd=/code/a-${++edits}-new\n\n- A fact.\n`,
        );
        return `a-${edits}-new`;
      },
    ],
    [
      'config.toml, to the status bar',
      '.statusbar-item',
      () => {
        const isOn = home.read(home.configPath) !== config;
        home.write(home.configPath, isOn ? config : config.replace('memories = true', 'memories = false'));
        return `Memories: ${isOn ? 'On' : 'Off'}`;
      },
    ],
  ];
  for (const view of ['Rules and Defaults', 'History', 'Layers'])
    await (await code.view(view)).pane.locator('.pane-header').click();
  // By default each change comes alone, after all that followed the last one.
  for (const [name, selector, change, gapMs = 2500] of changes) {
    await bench.time({
      name: `an outside change of ${name}`,
      limit: 250,
      seconds: 12,
      async ours(clock) {
        await sleep(gapMs);
        const text = change();
        const start = Date.now();
        clock.took((await shownAt(code.page, selector, text)) - start);
      },
    });
  }
}

/** The Threads and Memories views are open, and refresh as they would. */
async function busyCodex(bench: Bench, home: SeededHome) {
  const host = descendantsOf(process.pid).find(({ argv }) => argv[1]?.endsWith('host.js'));
  const user = await home.startCodex();
  const threadId = await user.startThread({ config: { 'features.memories': false } });
  const talkFor = async (ms: number) => {
    for (const end = Date.now() + ms; Date.now() < end;) await user.turn(threadId, 'Go on.');
  };
  await talkFor(1000);
  await sleep(2500);
  const paces = { 'streams an answer': 8000, 'ends a turn every second': 1000 };
  for (const [doing, streamMs] of Object.entries(paces)) {
    home.model.on('turn', { streamMs });
    const [ours, baseline] = await processorShares([host?.pid, user.pid], () => talkFor(6000));
    const name = `host’s share of a core while Codex ${doing}`;
    bench.record({ name, unit: '%', ours, baseline, against: 'that Codex' });
  }
  assert(user.notifications.some(({ method }) => method === 'item/agentMessage/delta'));
}
