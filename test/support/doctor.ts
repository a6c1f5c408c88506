import { expect } from 'vitest';
import type { ConfigOptions } from '../../scripts/sandbox/sandbox-config.ts';
import { makeHome, type TestHome } from './index.ts';

/** The scripted provider is a custom one, so a home without warnings must name its models. */
export function healthyHome(options: ConfigOptions = {}) {
  const models = { extract_model: 'small', consolidation_model: 'large' };
  return makeHome({ ...options, memories: { ...models, ...options.memories } });
}

/** Runs `doctor`, and holds it to its exit code. `problems` are the codes of its errors and warnings. */
export async function doctor(
  home: TestHome,
  options: Parameters<TestHome['cliWith']>[0] = {},
  ...flags: string[]
) {
  const { code, json, stderr } = await home.cliWith(options, '--json', ...flags, 'doctor');
  const findings: any[] = json.findings;
  expect(stderr).toBe('');
  expect(code).toBe(findings.some(({ severity }) => severity === 'error') ? 1 : 0);
  return {
    ...json,
    findings,
    problems: findings.filter(({ severity }) => severity !== 'info').map((finding) => finding.code),
    of: (wanted: string) => findings.filter((finding) => finding.code === wanted),
  };
}

/** What a provider answers, in the form that OpenAI's does. */
export const refusals = {
  tooLong: refusal(400, 'context_length_exceeded', 'Your input exceeds the context window of this model.'),
  capacity: refusal(503, 'server_is_overloaded', 'The model is at capacity.'),
  model: refusal(404, 'model_not_found', 'The requested model does not exist.'),
};

function refusal(status: number, code: string, message: string) {
  return { status, text: JSON.stringify({ error: { code, message } }) };
}

/** Has Codex use up its three tries on the threads that fail. */
export async function exhaustRetries(home: TestHome) {
  for (let round = 0; round < 3; round++) {
    await home.runPipeline();
    home.sql('memories', "update jobs set retry_at = 1 where status = 'error'");
  }
}
