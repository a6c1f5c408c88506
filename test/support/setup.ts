import fc from 'fast-check';
import { afterAll, afterEach } from 'vitest';
import { cleanUpFile, reportFailure } from './cleanup.ts';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });
afterAll(cleanUpFile);
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await reportFailure(task.name);
});
