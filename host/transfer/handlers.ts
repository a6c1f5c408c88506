import { makeChange } from '../changes/change.ts';
import { lookAtStores } from '../changes/store-view.ts';
import type { Handlers } from '../core/handlers.ts';
import { memoryLine } from '../curation/remember.ts';
import type { transferRequests } from '../protocol/transfer.ts';
import { exportStores } from './export.ts';
import { planFacts, proposeFacts } from './facts.ts';
import { openArchive, planImport } from './import.ts';
import { planReset, previewReset } from './reset.ts';

export const handlers: Handlers<typeof transferRequests> = {
  'memories/resetPreview': (_params, call) => previewReset(call, lookAtStores(call, { fresh: true })),

  'memories/reset': async ({ wait }, call) => {
    const { change, notices } = await makeChange(call, (views) => planReset(call, views), { wait });
    // Codex declines to empty a linked folder. The change has done that itself, so there is nothing to tell.
    const isAboutLink = (notice: (typeof notices)[number]): boolean =>
      notice.code === 'codex-refused' && /symlink/i.test(notice.cause);
    return { change, notices: notices.filter((notice) => !isAboutLink(notice)) };
  },

  'memories/export': (_params, call) => exportStores(call.host, lookAtStores(call, { fresh: true })),

  'memories/import': ({ archive, name, wait }, call) => {
    const arrival = openArchive(call.host, Buffer.from(archive, 'base64'));
    return makeChange(call, (views) => planImport(call, views, name, arrival), { wait });
  },

  'memories/proposeFacts': ({ threadId }, call) => proposeFacts(call, threadId),

  'memories/rememberFacts': ({ texts, wait }, call) => {
    const lines = texts.map((text) => memoryLine(call.host, text));
    return makeChange(call, (views) => planFacts(call, views, lines), { wait });
  },
};
