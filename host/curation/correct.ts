import { Draft } from '../changes/draft.ts';
import type { Plan } from '../changes/plan.ts';
import type { StoreViews } from '../changes/store-view.ts';
import type { Call } from '../core/handlers.ts';
import { planForget } from './forget.ts';
import { planRemember } from './remember.ts';
import type { Selection } from './selection.ts';
import { fingerprint } from './words.ts';

/** Forget and Remember as one change. Forgetting goes first, which makes room in a full summary. */
export function planCorrect(call: Call, views: StoreViews, selection: Selection, line: string): Plan {
  const draft = new Draft(views);
  const forget = planForget(call.host, views, selection, draft);
  const remember = planRemember(call, views, line, draft);
  const hash = fingerprint(line);
  return {
    ...forget,
    ...remember,
    kind: 'correct',
    bury: forget.bury?.filter((tombstone) => tombstone.hash !== hash && tombstone.fact !== hash),
    notices: [...(remember.notices ?? []), ...(forget.notices ?? [])],
  };
}
