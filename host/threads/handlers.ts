import type { Handlers } from '../core/handlers.ts';
import type { threadsRequests } from '../protocol/threads.ts';

export const handlers: Partial<Handlers<typeof threadsRequests>> = {};
