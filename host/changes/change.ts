import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { requireCodex } from '../codex/binary.ts';
import { withStoreLocks } from '../codex/lock.ts';
import { storesOf } from '../codex/stores.ts';
import { contributionsOf, restoreContributions } from '../codex/thread-mode.ts';
import { createPrivateFolder, statOf } from '../core/files.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { dropChange, rewriteHistory } from '../journal/history.ts';
import { journal } from '../journal/journal.ts';
import { takeTurn } from '../journal/turn.ts';
import type { ChangeResult } from '../protocol/changes.ts';
import { Failure, isFailure } from '../protocol/failure.ts';
import { applyToThreads, complete } from './complete.ts';
import { underWayPath } from './interrupted.ts';
import type { Edit, Plan } from './plan.ts';
import { type ChangeRecord, changeOf, editRowOf, type Revision, saveRecord } from './record.ts';
import { recover } from './recover.ts';
import { redactionsIn } from './redactions.ts';
import { sameBytes } from './replay.ts';
import { discard, stage, type Write } from './staging.ts';
import { changeableStores, type StoreView, type StoreViews, viewFor, viewStores } from './store-view.ts';

const mostAttempts = 3;

type Planner<Planned> = (stores: StoreViews) => Planned | Promise<Planned>;

interface Step extends Write, Revision {
  view: StoreView;
}

interface Patience {
  /** Seconds to wait for a consolidation. */
  wait?: number | undefined;
}

/**
 * The one way that a memory file changes. `planner` runs once Codex's lock and the turn are ours, so what
 * it reads stays true. If this fails, nothing has changed; if the process dies, the next start finishes it.
 */
export async function makeChange(
  call: Call,
  planner: Planner<Plan>,
  patience?: Patience,
): Promise<ChangeResult>;
export async function makeChange(
  call: Call,
  planner: Planner<Plan | undefined>,
  patience?: Patience,
): Promise<ChangeResult | undefined>;
export async function makeChange(
  call: Call,
  planner: Planner<Plan | undefined>,
  { wait = 600 }: Patience = {},
): Promise<ChangeResult | undefined> {
  const { host, cwd, signal } = call;
  const stores = changeableStores(host, cwd);
  const change = async (): Promise<ChangeResult | undefined> => {
    await recover(call, stores);
    const views = viewStores(host, stores, true);
    const plan = await planner(views);
    signal.throwIfAborted();
    return plan && carryOut(call, views, plan);
  };
  createPrivateFolder(host.home);
  for (let attempt = 1; ; attempt++) {
    try {
      return await withStoreLocks(call, stores, wait * 1000, () => takeTurn(host, change, signal));
    } catch (error) {
      // An editor takes no lock, and neither does Codex 0.153. Nothing has changed yet, so the plan is made again.
      if (attempt === mostAttempts || !isFailure(error, 'memory-file-changed')) throw error;
    }
  }
}

async function carryOut(call: Call, views: StoreView[], plan: Plan): Promise<ChangeResult> {
  const { host } = call;
  const { kind, subject, edits, alsoLost = [], notices = [], redact, ...effects } = plan;
  if (effects.resetCodex) requireCodex(host);
  const steps = stepsOf(host, views, edits);
  const lost = alsoLost.map(({ store, file, bytes }) => ({ store, file, before: bytes, after: null }));
  const revisions = [...steps, ...lost];
  const touched = [...(effects.exclude ?? []), ...(effects.restore ?? []).map(({ threadId }) => threadId)];
  const record: ChangeRecord = {
    id: randomBytes(4).toString('hex'),
    kind,
    at: Date.now(),
    subject,
    state: 'pending',
    effects: {
      ...effects,
      previous: touched.length > 0 ? contributionsOf(host, touched) : [],
      redactions:
        redact &&
        redactionsIn(
          steps.map(({ before }) => before),
          redact,
        ),
    },
    edits: revisions.map(editRowOf),
  };

  writeFileSync(underWayPath(host), '');
  journal(host).write((database) => {
    if (redact) rewriteHistory(database, redact);
    saveRecord(host, record, revisions, redact);
  });
  await prepare(call, record, steps);
  const more = await complete(host, views, record, steps);
  const named = record.edits.map((edit) => ({ ...edit, file: effects.renames?.[edit.file] ?? edit.file }));
  return { change: changeOf({ ...record, edits: named }), notices: [...notices, ...more] };
}

/** The edits that change something. */
function stepsOf(host: Host, views: StoreView[], edits: Edit[]): Step[] {
  return [...new Set(edits.map(({ store }) => store))].flatMap((store) => {
    const view = writableView(host, views, store);
    return edits
      .filter((edit) => edit.store === store)
      .map(({ file, bytes }) => ({
        view,
        store,
        root: view.root,
        file,
        before: view.read(file),
        after: bytes,
        bytes,
      }))
      .filter(({ before, after }) => !sameBytes(before, after));
  });
}

/** What can still be taken back. */
async function prepare(call: Call, record: ChangeRecord, steps: Step[]): Promise<void> {
  const { host } = call;
  let staged = false;
  try {
    await stage(steps);
    staged = true;
    await applyToThreads(call, record.effects);
    // That may have taken seconds, and the journal lacks what an editor has saved since.
    for (const { view, file } of steps) view.requireUnchanged(file);
  } catch (error) {
    discard(steps);
    journal(host).write((database) => dropChange(database, record.id));
    rmSync(underWayPath(host), { force: true });
    // Whatever stopped the exclusions may stop this too, and is the cause to report.
    if (staged) await restoreContributions(host, record.effects.previous ?? []).catch(() => undefined);
    throw error;
  }
}

/** The mere existence of `memories/` moves every project of a v2 home to that store. */
function writableView(host: Host, views: StoreView[], version: StoreView['version']): StoreView {
  const view = viewFor(views, version);
  const wouldMove =
    version === 'v1' && !statOf(view?.root ?? '') && storesOf(host, host.home).active.version !== 'v1';
  if (!view || wouldMove) throw new Failure({ code: 'store-not-in-use', version });
  return view;
}
