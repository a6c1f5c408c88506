import { join } from 'node:path';
import { appServer } from '../codex/app-server.ts';
import { findCodex } from '../codex/binary.ts';
import { winnerOf } from '../codex/config-layers.ts';
import { readQuota } from '../codex/quota.ts';
import { codexVersion, isTooOld } from '../codex/version.ts';
import { look } from '../core/files.ts';
import { perHost } from '../core/host.ts';
import type { Status } from '../protocol/settings.ts';
import type { Quota } from '../protocol/update.ts';
import type { Exam } from './exam.ts';

/** What only a running Codex can tell. */
export interface Answers {
  codex: Status['codex'];
  quota: Quota | null;
}

const keptMs = 15 * 60_000;
const patienceMs = 15_000;

/** The last answers serve the checks that may start nothing, for as long as what they rest on stays. */
const kept = perHost((): { last?: Answers & { basis: string; until: number } } => ({}));

export async function answersOf(exam: Exam, askCodex: boolean): Promise<Answers> {
  const found = findCodex(exam.host);
  const version = found && askCodex ? await codexVersion(exam.host) : (found?.version ?? null);
  const codex = found && { path: found.path, version };
  if (!mayBeSignedIn(exam)) return { codex, quota: { kind: 'none' } };
  if (!codex) return { codex, quota: null };

  const memory = kept(exam.host);
  const basis = JSON.stringify([found, exam.settings.values.min_rate_limit_remaining_percent]);
  if (askCodex) memory.last = { ...(await ask(exam, codex)), basis, until: exam.now + keptMs };
  const { last } = memory;
  return last?.basis === basis && !exam.isPast(last.until) ? last : { codex, quota: null };
}

/** The credentials themselves are never read, so those in a keyring are taken on trust. */
function mayBeSignedIn({ host, config }: Exam): boolean {
  const keeper = winnerOf(config, ['cli_auth_credentials_store'])?.value;
  if (keeper === 'keyring' || keeper === 'auto' || host.env['CODEX_ACCESS_TOKEN']) return true;
  return look(join(host.home, 'auth.json')) !== undefined;
}

async function ask(exam: Exam, { path, version }: NonNullable<Answers['codex']>): Promise<Answers> {
  // An old Codex creates memories/ when it starts, and one with a broken config asks its default backend.
  const mayStart = !(version && isTooOld(version)) && !exam.configProblem;
  return { codex: { path, version }, quota: mayStart ? await quotaOf(exam) : null };
}

function quotaOf({ host, settings, signal }: Exam): Promise<Quota> {
  const patience = AbortSignal.timeout(patienceMs);
  return new Promise((resolve, reject) => {
    patience.addEventListener('abort', () => resolve({ kind: 'unknown', cause: 'timeout' }));
    signal.addEventListener('abort', () => reject(signal.reason));
    void readQuota(appServer(host), settings.values.min_rate_limit_remaining_percent).then(resolve);
  });
}
