import type { Handlers } from '../core/handlers.ts';
import type { settingsRequests } from '../protocol/settings.ts';

export const handlers: Handlers<typeof settingsRequests> = {};
