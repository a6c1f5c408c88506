import type { Handlers } from '../core/handlers.ts';
import type { secretsRequests } from '../protocol/secrets.ts';

export const handlers: Handlers<typeof secretsRequests> = {};
