import type { Handlers } from '../core/handlers.ts';
import type { folderRequests } from '../protocol/folder.ts';

export const handlers: Handlers<typeof folderRequests> = {};
