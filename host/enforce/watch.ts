import type { Host } from '../core/host.ts';

export function keepEnforced(_host: Host): void {}
