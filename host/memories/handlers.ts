import type { Handlers } from '../core/handlers.ts';
import type { memoriesRequests } from '../protocol/memories.ts';

export const handlers: Handlers<typeof memoriesRequests> = {};
