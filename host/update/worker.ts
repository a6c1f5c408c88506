import type { Host } from '../core/host.ts';

export async function runWorker(_host: Host, _job: unknown): Promise<void> {}
