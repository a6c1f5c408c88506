import { build } from './build.ts';
import { MissingTool, run } from './lib/shell.ts';

/** What `npm run NAME` does. A task loads only its own tools. */
const tasks: Record<string, (args: string[]) => Promise<unknown>> = {
  build: () => build(),
  package: async () => (await import('./package.ts')).packageExtension(),
  start: async (args) => (await import('./start.ts')).start(args),
  test: async (args) => (await import('./test.ts')).test(args),
  l10n: async (args) => (await import('./l10n/report.ts')).reportTranslations(args),
  async hero() {
    await (await import('./package.ts')).packageExtension();
    process.env.TEST_VSIX = '1';
    if (!run(process.execPath, ['--import', 'tsx', 'test/support/hero.ts'])) process.exitCode = 1;
  },
  async bench(args) {
    await build();
    if (!run(process.execPath, ['--import', 'tsx', 'test/bench/run.ts', ...args])) process.exitCode = 1;
  },
};

const [name = '', ...args] = process.argv.slice(2);
const task = tasks[name] ?? (() => Promise.reject(new Error(`There is no task "${name}".`)));
task(args).catch((error: unknown) => {
  console.error(error instanceof MissingTool ? error.message : error);
  process.exit(1);
});
