import type { Handlers } from '../core/handlers.ts';
import type { transferRequests } from '../protocol/transfer.ts';

export const handlers: Handlers<typeof transferRequests> = {};
