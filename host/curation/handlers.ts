import { makeChange } from '../changes/change.ts';
import type { Plan } from '../changes/plan.ts';
import { changeOf } from '../changes/record.ts';
import { lookAtStores, type StoreViews, viewFor } from '../changes/store-view.ts';
import { planUndo, undoableRecord } from '../changes/undo.ts';
import type { Call, Handlers } from '../core/handlers.ts';
import { asidePaths } from '../journal/folder.ts';
import type { changesRequests, ForgetTarget, Ticks } from '../protocol/changes.ts';
import { planCorrect } from './correct.ts';
import { entriesAt } from './entries-at.ts';
import { eraseCopy } from './erase.ts';
import { planForget, previewOf } from './forget.ts';
import { changedText, changedTexts, history } from './history.ts';
import { observer } from './observe.ts';
import { memoryLine, planRemember } from './remember.ts';
import { scrub } from './scrub.ts';
import { type Selection, select, withTicks } from './selection.ts';
import { sheetsOf } from './sheets.ts';

export const handlers: Handlers<typeof changesRequests> = {
  'memories/remember': ({ text, wait }, call) => {
    const line = memoryLine(call.host, text);
    return makeChange(call, (views) => planRemember(call, views, line), { wait });
  },

  'memories/entriesAt': ({ store, file, firstLine, lastLine }, call) => ({
    entries: entriesAt(call.host, viewFor(lookAtStores(call), store), file, firstLine, lastLine),
  }),

  'memories/forgetPreview': ({ target, ticks }, call) =>
    previewOf(call.host, selectionOf(call, lookAtStores(call), target, ticks)),

  'memories/forget': ({ target, ticks, wait }, call) =>
    makeChange(call, (views) => planForget(call.host, views, selectionOf(call, views, target, ticks)), {
      wait,
    }),

  'memories/correct': ({ id, text, ticks, wait }, call) => {
    const line = memoryLine(call.host, text);
    return makeChange(
      call,
      (views) => planCorrect(call, views, selectionOf(call, views, { ids: [id] }, ticks), line),
      { wait },
    );
  },

  'memories/scrub': ({ only, wait }, call) => scrub(call, only, wait),

  'memories/history': (_params, { host }) => ({ changes: history(host) }),

  'memories/changedText': ({ id, ...place }, { host }) => changedText(host, id, place),

  'memories/changedTexts': ({ id }, { host }) => changedTexts(host, id),

  'memories/undoPreview': ({ id }, { host }) => ({ change: changeOf(undoableRecord(host, id)) }),

  'memories/undo': ({ id, wait }, call) => {
    // What is meant is settled now: another change may be made while this one waits for the lock.
    const meant = undoableRecord(call.host, id).id;
    const plan = async (views: StoreViews): Promise<Plan> => {
      const record = undoableRecord(call.host, meant);
      if (record.kind !== 'reset') return planUndo(call.host, views, record);
      return (await import('../transfer/reset.ts')).planRestore(call, views, record);
    };
    return makeChange(call, plan, { wait });
  },

  'memories/eraseCopy': async ({ id }, { host }) => {
    const change = await eraseCopy(host, id);
    observer(host).unsaved = [];
    const notices = asidePaths(host).map((path) => ({ code: 'copy-in-damaged-journal', path }) as const);
    return { change, notices };
  },
};

function selectionOf({ host }: Call, views: StoreViews, target: ForgetTarget, ticks?: Ticks): Selection {
  return withTicks(select(host, sheetsOf(host, views), target), ticks);
}
