import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

function project(name: string, options: TestProjectInlineConfiguration['test']) {
  return { extends: true as const, test: { name, include: [`test/${name}/**/*.test.ts`], ...options } };
}

const needUnixTools = ['test/{codex,workbench}/{use*,*ssh*,*unix}.test.ts'];
/** Real programs race in ways of their own. The report marks a test that needed its second try. */
const retry = process.env.CI ? 1 : 0;
const globalSetup = 'test/support/build-once.ts';

export default defineConfig({
  test: {
    exclude: process.platform === 'win32' ? needUnixTools : [],
    // Host tests mostly wait for Codex, so even two cores take two files at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    setupFiles: 'test/support/setup.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 45_000, interval: 100 } },
    projects: [
      project('unit', {}),
      project('codex', { globalSetup, retry }),
      project('workbench', { globalSetup, retry, fileParallelism: false }),
      project('install', { testTimeout: 600_000 }),
    ],
  },
});
