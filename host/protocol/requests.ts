import type { changesRequests } from './changes.ts';
import type { folderRequests } from './folder.ts';
import type { healthRequests } from './health.ts';
import type { hostsRequests } from './hosts.ts';
import type { layersRequests } from './layers.ts';
import type { memoriesRequests } from './memories.ts';
import type { overviewRequests } from './overview.ts';
import type { rulesRequests } from './rules.ts';
import type { secretsRequests } from './secrets.ts';
import type { settingsRequests } from './settings.ts';
import type { terminalRequests } from './terminal.ts';
import type { threadsRequests } from './threads.ts';
import type { transferRequests } from './transfer.ts';
import type { updateRequests } from './update.ts';
import type { ParamsOf, ResultOf } from './request.ts';

type Requests = typeof settingsRequests &
  typeof threadsRequests &
  typeof rulesRequests &
  typeof terminalRequests &
  typeof updateRequests &
  typeof folderRequests &
  typeof memoriesRequests &
  typeof secretsRequests &
  typeof changesRequests &
  typeof transferRequests &
  typeof layersRequests &
  typeof healthRequests &
  typeof overviewRequests &
  typeof hostsRequests;

export type Method = keyof Requests;
export type Params<M extends Method> = ParamsOf<Requests[M]>;
export type Result<M extends Method> = ResultOf<Requests[M]>;
