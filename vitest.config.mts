import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

function project(name: string, options: TestProjectInlineConfiguration['test']) {
  return { extends: true as const, test: { name, include: [`test/${name}/**/*.test.ts`], ...options } };
}

const needUnixTools = ['test/{codex,workbench}/{use*,*ssh*,*unix}.test.ts'];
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
      project('codex', { globalSetup }),
      project('workbench', { globalSetup, fileParallelism: false }),
      project('install', { testTimeout: 600_000 }),
    ],
  },
});
