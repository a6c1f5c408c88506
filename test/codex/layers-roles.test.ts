import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { makeHome, type TestHome, until } from '../support/index.ts';

/** Has the real Codex start a subagent in a role, and reads what it runs with from its request to the model. */
async function spawned(home: TestHome, role: string) {
  const real = await home.startCodex();
  const parent = await real.startThread({ sandbox: null });
  const call = { task_name: 'job', message: 'Work.', agent_type: role, fork_turns: 'none' };
  const spawn = { type: 'function_call', call_id: 'c', namespace: 'collaboration', name: 'spawn_agent' };
  let asked = false;
  home.model.on('turn', () =>
    asked ? undefined : ((asked = true), { items: [{ ...spawn, arguments: JSON.stringify(call) }] }),
  );
  await real.turn(parent, 'Delegate.');
  const child = () => home.model.requests.find(({ text }) => text.includes('ROLE-INSTRUCTIONS'));
  await until('the subagent', () => child() !== undefined);
  const { body, threadId } = child() as any;
  const turn = () =>
    /"type":"turn_context".*?"sandbox_policy":\{"type":"([\w-]+)"/.exec(
      home.read(String(home.threadRow(threadId).rollout_path)),
    );
  await expect.poll(turn).toBeTruthy();
  return { model: body.model, effort: body.reasoning.effort, sandbox: turn()?.[1] };
}

// Every supported Codex has these models. The default effort of the second is medium.
const parent = { model: 'gpt-5.6-sol', model_reasoning_effort: 'high' };
const model = { default_subagent_model: 'gpt-5.6-terra' };
const defaults = { ...model, default_subagent_reasoning_effort: 'xhigh' };
const own = { model: 'gpt-5.6-terra', model_reasoning_effort: 'low' };

test.each([
  [{ sandbox_mode: 'workspace-write' }, {}],
  [{ sandbox_mode: 'workspace-write', agents: defaults }, { sandbox_mode: 'read-only' }],
  [
    { sandbox_mode: 'read-only', agents: defaults },
    { ...own, sandbox_mode: 'workspace-write' },
  ],
  [{ sandbox_mode: 'workspace-write' }, { model: own.model, sandbox_mode: 'danger-full-access' }],
  [{ sandbox_mode: 'read-only', agents: defaults }, { model: parent.model }],
  [{ sandbox_mode: 'read-only', agents: model }, {}],
])('a subagent runs with what is shown: config %j, role %j', async (config, keys) => {
  const home = await makeHome({ enabled: false, trusted: true, config: { ...parent, ...config } });
  const role = {
    name: 'helper',
    description: 'Helps.',
    developer_instructions: 'ROLE-INSTRUCTIONS',
    ...keys,
  };
  home.write(join(home.project, '.codex', 'agents', 'helper.toml'), stringify(role));

  const [shown] = (await home.json('layers')).roles;
  expect(await spawned(home, 'helper')).toEqual({
    model: shown.model.value,
    effort: shown.effort.from === 'model' ? 'medium' : shown.effort.value,
    sandbox: shown.sandbox.value,
  });
});
