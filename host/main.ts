// The entry of the host that the extension launches, here or on another machine, and of its workers.
import { Host } from './core/host.ts';
import { silenceSqliteWarning } from './core/warnings.ts';
import { takeWorkOrder } from './core/worker.ts';
import { serve } from './server.ts';

async function main(): Promise<void> {
  const order = takeWorkOrder();
  if (!order) return serve();
  const host = new Host(order.options);
  const { runWorker } = await import('./update/worker.ts');
  await runWorker(host, order.job).finally(() => host.close());
  process.exit(0);
}

silenceSqliteWarning();
void main();
