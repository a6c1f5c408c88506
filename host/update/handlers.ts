import type { Handlers } from '../core/handlers.ts';
import type { updateRequests } from '../protocol/update.ts';

export const handlers: Handlers<typeof updateRequests> = {};
