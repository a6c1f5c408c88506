import type { Handlers } from '../core/handlers.ts';
import type { layersRequests } from '../protocol/layers.ts';

export const handlers: Handlers<typeof layersRequests> = {};
