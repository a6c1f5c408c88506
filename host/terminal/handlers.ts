import type { Handlers } from '../core/handlers.ts';
import type { terminalRequests } from '../protocol/terminal.ts';

export const handlers: Handlers<typeof terminalRequests> = {};
