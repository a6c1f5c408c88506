import { askCodex, type CodexOpinion } from '../codex/config-confirm.ts';
import type { Call } from '../core/handlers.ts';
import { takeTurn } from '../journal/turn.ts';
import { featureKeys, isSettingKey, memoryKeys, type Scalar, settingKeys } from '../protocol/config-keys.ts';
import { readValue } from '../protocol/config-values.ts';
import { Failure, isFailure } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import type { Status } from '../protocol/settings.ts';
import { revertToml, type Rewrite, rewriteToml } from '../toml/write.ts';
import { type Plan, planChange, type Wish } from './plan.ts';
import { featurePath, resolveSettings } from './resolve.ts';
import { likelyMeant } from './spelling.ts';
import { statusOf } from './status.ts';

/** Runs a change of the config, with whatever must come before it and be undone if it fails. */
export type Around = (change: () => Promise<Message[]>) => Promise<Message[]>;

export function setSetting(
  call: Call,
  name: string,
  input: Scalar | null,
  project: boolean,
): Promise<Status> {
  const { path, key } = keyNamed(name);
  const value = input === null ? null : readValue(key, input);
  if (value === undefined) throw new Failure({ code: 'setting-invalid', key: name, expected: key });
  const wish = { path, key, value, project };
  if (path === featurePath) return changeFeature(call, wish);
  return changeInTurn(call, wish, async (plan) => {
    await write(call, wish, plan);
    return [];
  });
}

export function switchMemories(call: Call, value: boolean, around?: Around): Promise<Status> {
  return changeFeature(call, { path: featurePath, key: featureKeys.memories, value, project: false }, around);
}

function keyNamed(name: string): Pick<Wish, 'path' | 'key'> {
  if (name === featurePath.join('.')) return { path: featurePath, key: featureKeys.memories };
  const short = name.replace(/^memories\./, '');
  const key = isSettingKey(short) ? short : settingKeys.find((known) => memoryKeys[known].oldName === short);
  if (!key)
    throw new Failure({ code: 'setting-unknown', key: name, closest: likelyMeant(short, settingKeys) });
  return { path: ['memories', key], key: memoryKeys[key] };
}

function changeFeature(call: Call, wish: Wish, around: Around = (change) => change()): Promise<Status> {
  const overridden = new Failure({ code: 'overridden', key: featurePath.join('.') });
  return changeInTurn(call, wish, async (plan) => {
    const opinion = await opinionOfCodex(call);
    if ('pinned' in opinion && wish.value !== null && opinion.pinned === !wish.value) throw overridden;
    return around(async () => {
      const rewrite = await write(call, wish, plan);
      try {
        const verdict = 'code' in opinion ? opinion : await opinionOfCodex(call);
        if ('code' in verdict)
          return [verdict.code === 'codex-too-old' ? verdict : { code: 'setting-unconfirmed' }];
        // The files give what was wished for, and Codex doesn't: something that we can't see decides.
        const byFiles = resolveSettings(call.host, call.cwd).enabled;
        if (byFiles === wish.value && verdict.enabled !== byFiles) throw overridden;
        return [];
      } catch (error) {
        await revertToml(call.host, rewrite);
        throw error;
      }
    });
  });
}

/** Settings can be changed without a working Codex, so its absence is an answer too. */
async function opinionOfCodex({ host, cwd }: Call): Promise<CodexOpinion | Message> {
  try {
    return await askCodex(host, cwd);
  } catch (error) {
    if (isFailure(error) && error.reason.code !== 'config-invalid') return error.reason;
    throw error;
  }
}

async function changeInTurn(
  call: Call,
  wish: Wish,
  carryOut: (plan: Plan) => Promise<Message[]>,
): Promise<Status> {
  const { host, cwd, signal } = call;
  // Taking the turn creates our folder, which a refusal must not.
  planChange(host, cwd, wish);
  const work = async (): Promise<Status> => {
    const plan = planChange(host, cwd, wish);
    const notices = await carryOut(plan);
    const status = statusOf(host, cwd);
    return { ...status, outcome: [...plan.notices, ...notices] };
  };
  return takeTurn(host, work, signal);
}

/** Users keep tokens in their own config; a project's is for sharing. */
function write({ host }: Call, wish: Wish, plan: Plan): Promise<Rewrite> {
  return rewriteToml(host, plan.file, plan.edit, wish.project ? 0o666 : 0o600);
}
