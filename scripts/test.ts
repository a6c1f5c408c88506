import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MissingTool, run } from './lib/shell.ts';
import { packageExtension } from './package.ts';
import { installOldestCodex } from './tools/oldest-codex.ts';
import { installProgram } from './tools/system-package.ts';
import { installTestVsCode } from './tools/test-vscode.ts';

interface Tally {
  passed: number;
  failed: number;
}

type Step = () => Tally | Promise<Tally>;

const resultsFolder = 'test-results';
const onePassed = { passed: 1, failed: 0 };
const oneFailed = { passed: 0, failed: 1 };

const steps: Record<string, Step> = {
  lint: () => check('oxlint', '--type-aware', '--deny-warnings'),
  format: () => check('oxfmt', '--check'),
  types: () => check('tsc'),
  page: () => check('tsc', '--project', 'src/overview/page'),
  unused: () => check('knip'),
  unit: () => suite('unit'),
  package: () => packageExtension().then(() => onePassed),
  tools() {
    if (process.platform !== 'win32') {
      installProgram(['sshd', '/usr/sbin/sshd'], ['openssh-server', 'openssh-client']);
      installProgram(['tmux'], ['tmux']);
      installProgram(['lsof'], ['lsof']);
    }
    return { passed: 0, failed: 0 };
  },
  codex: () => suite('codex'),
  async workbench() {
    const { kind } = await installTestVsCode();
    return suite('workbench', { TEST_VSCODE: kind, TEST_VSIX: '1' });
  },
};

/** These download more, so they run only in CI or when named. */
const ciSteps: Record<string, Step> = {
  oldest() {
    installOldestCodex();
    return suite('codex', { TEST_CODEX: 'oldest' });
  },
  install: () => suite('install'),
};

/** Runs the named steps, or all. A failure doesn't stop the rest. */
export async function test(names: string[]): Promise<void> {
  const known = { ...steps, ...ciSteps };
  const chosen = names.length > 0 ? names : Object.keys(process.env.CI ? known : steps);
  if (chosen.includes('workbench') && !chosen.includes('package')) chosen.unshift('package');
  rmSync(resultsFolder, { recursive: true, force: true });

  const total = { passed: 0, failed: 0 };
  const report: string[] = [];
  for (const name of chosen) {
    console.log(`\n== ${name}`);
    const started = Date.now();
    const { passed, failed, cause = '' } = await attempt(known[name], Object.keys(known));
    total.passed += passed;
    total.failed += failed;
    const outcome = failed > 0 ? `FAILED (${failed} of ${passed + failed})` : `ok (${passed})`;
    report.push(`${name.padEnd(10)} ${outcome} in ${Math.round((Date.now() - started) / 1000)} s ${cause}`);
  }
  console.log(`\n${report.join('\n')}\n\n${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed > 0 ? 1 : 0;
}

async function attempt(step: Step | undefined, names: string[]): Promise<Tally & { cause?: string }> {
  if (!step) return { ...oneFailed, cause: `No such step. There are: ${names.join(', ')}.` };
  try {
    return await step();
  } catch (error) {
    if (error instanceof MissingTool) return { ...oneFailed, cause: error.message };
    console.error(error);
    return oneFailed;
  }
}

function check(tool: string, ...args: string[]): Tally {
  return run(join('node_modules', '.bin', tool), args) ? onePassed : oneFailed;
}

function suite(project: string, env: Record<string, string> = {}): Tally {
  const file = join(resultsFolder, 'vitest.json');
  rmSync(file, { force: true });
  const args = [
    'run',
    `--project=${project}`,
    '--reporter=default',
    '--reporter=json',
    `--outputFile=${file}`,
  ];
  const succeeded = run(join('node_modules', '.bin', 'vitest'), args, { env: { ...process.env, ...env } });
  if (!existsSync(file)) return oneFailed;
  const counts = JSON.parse(readFileSync(file, 'utf8')) as { numPassedTests: number; numFailedTests: number };
  // A file that can't be loaded, or an unhandled error, fails the run without failing a test.
  return { passed: counts.numPassedTests, failed: Math.max(counts.numFailedTests, succeeded ? 0 : 1) };
}
