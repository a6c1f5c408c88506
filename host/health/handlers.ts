import type { Handlers } from '../core/handlers.ts';
import type { healthRequests } from '../protocol/health.ts';

export const handlers: Handlers<typeof healthRequests> = {};
