// The entry of the host that the extension launches, here or on another machine, and of its workers.
import { Host } from './core/host.ts';
import { silenceSqliteWarning } from './core/warnings.ts';
import { streamedSource, takeWorkOrder } from './core/worker.ts';
import type { HostOptions } from './protocol/core.ts';
import { serve } from './server.ts';

async function work(options: HostOptions, job: unknown): Promise<void> {
  const host = new Host(options);
  const { runWorker } = await import('./update/worker.ts');
  await runWorker(host, job).finally(() => host.close());
  process.exit(0);
}

async function serveFromAfar(): Promise<void> {
  const { adoptLoginEnv } = await import('./hosts/login-env.ts');
  const { farConnection } = await import('./hosts/far-connection.ts');
  await adoptLoginEnv(process.env);
  serve({}, farConnection());
}

silenceSqliteWarning();
// Node's own report starts with the line of source, which here is the whole bundle.
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(1);
});

const order = takeWorkOrder();
if (order) void work(order.options, order.job);
else if (streamedSource()) void serveFromAfar();
else serve();
