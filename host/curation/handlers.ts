import type { Handlers } from '../core/handlers.ts';
import type { changesRequests } from '../protocol/changes.ts';

export const handlers: Handlers<typeof changesRequests> = {};
