import fc from 'fast-check';
import { afterAll } from 'vitest';
import { cleanUpFile } from './cleanup.ts';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });
afterAll(cleanUpFile);
