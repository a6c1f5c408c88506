import { changesRequests } from './changes.ts';
import { folderRequests } from './folder.ts';
import { healthRequests } from './health.ts';
import { hostsRequests } from './hosts.ts';
import { layersRequests } from './layers.ts';
import { memoriesRequests } from './memories.ts';
import { overviewRequests } from './overview.ts';
import { rulesRequests } from './rules.ts';
import { secretsRequests } from './secrets.ts';
import { settingsRequests } from './settings.ts';
import { terminalRequests } from './terminal.ts';
import { threadsRequests } from './threads.ts';
import { transferRequests } from './transfer.ts';
import { updateRequests } from './update.ts';
import type { ParamsOf, ResultOf } from './request.ts';

/** For clients, once they have a link. A host loads the declarations one capability at a time, in `methods.ts`. */
export const requests = {
  ...settingsRequests,
  ...threadsRequests,
  ...rulesRequests,
  ...terminalRequests,
  ...updateRequests,
  ...folderRequests,
  ...memoriesRequests,
  ...secretsRequests,
  ...changesRequests,
  ...transferRequests,
  ...layersRequests,
  ...healthRequests,
  ...overviewRequests,
  ...hostsRequests,
};

type Requests = typeof requests;

export type Method = keyof Requests;
export type Params<M extends Method> = ParamsOf<Requests[M]>;
export type Result<M extends Method> = ResultOf<Requests[M]>;
