import { onTestFinished } from 'vitest';

const fileCleanups: (() => Promise<void>)[] = [];

/** Runs after the current test or, when called from `beforeAll`, after the file. */
export function cleanUpLater(cleanup: () => Promise<void>) {
  try {
    onTestFinished(cleanup);
  } catch {
    fileCleanups.push(cleanup);
  }
}

export async function cleanUpFile() {
  for (const cleanup of fileCleanups.splice(0).toReversed()) await cleanup();
}
