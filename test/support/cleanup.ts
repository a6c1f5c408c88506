import { onTestFinished } from 'vitest';

const fileCleanups: (() => void | Promise<void>)[] = [];

/** Runs after the current test or, when called from `beforeAll`, after the file. */
export function cleanUpLater(cleanup: () => void | Promise<void>) {
  try {
    onTestFinished(cleanup);
  } catch {
    fileCleanups.push(cleanup);
  }
}

export async function cleanUpFile() {
  for (const cleanup of fileCleanups.splice(0).toReversed()) await cleanup();
}

const failureListeners = new Set<(name: string) => Promise<void>>();

/** Calls back when a test has failed, before its cleanups. The result stops that. */
export function onFailure(listener: (name: string) => Promise<void>) {
  failureListeners.add(listener);
  return () => failureListeners.delete(listener);
}

export async function reportFailure(testName: string) {
  const name = testName.replaceAll(/\W+/g, '-').slice(0, 80);
  await Promise.allSettled([...failureListeners].map((listener) => listener(name)));
}
