import type { Handlers } from '../core/handlers.ts';
import type { rulesRequests } from '../protocol/rules.ts';

export const handlers: Handlers<typeof rulesRequests> = {};
