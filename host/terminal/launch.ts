import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { appServer } from '../codex/app-server.ts';
import { flagsFor, withFlags } from '../codex/launch-flags.ts';
import { openThreads } from '../codex/open-threads.ts';
import { threadRows } from '../codex/thread-rows.ts';
import { requireSupportedCodex } from '../codex/version.ts';
import { statOf } from '../core/files.ts';
import type { Call } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import { recordUse } from '../journal/choices.ts';
import { causeOf, Failure } from '../protocol/failure.ts';
import type { Launch, LaunchOptions } from '../protocol/terminal.ts';
import type { Thread } from '../protocol/threads.ts';
import { chooseContribute } from '../threads/contribute.ts';
import { findThread } from '../threads/list.ts';
import { followLaunches } from './follow.ts';
import { useReport } from './use.ts';

export async function prepareLaunch(call: Call, options: LaunchOptions): Promise<Launch> {
  const { host, cwd } = call;
  const { executable } = await requireSupportedCodex(host);
  const { contributes, resume, args = [] } = options;
  const thread = resume === undefined ? undefined : findThread(host, cwd, resume);
  const folder = [thread?.cwd, cwd].find((path) => path && statOf(path)?.isDirectory());
  if (!folder) throw new Failure({ code: 'project-not-found', path: cwd });
  const flags = flagsFor({ use: options.use ?? thread?.use, contributes });
  const alone =
    flags.length > 0 && !args.includes('--no-daemon') ? await withoutDaemon(host, executable) : [];
  if (thread) {
    requireResumable(host, thread, flags.length > 0);
    await storeChoices(call, thread.id, options);
  }
  if (flags.length > 0) followLaunches(host);
  return {
    program: {
      argv: [executable, ...(thread ? ['resume', thread.id] : []), ...alone, ...withFlags(args, flags)],
      env: { CODEX_HOME: host.home },
      cwd: folder,
    },
    resumed: thread ? useReport(host, cwd, thread.id) : null,
  };
}

/** Codex's shared background server would load the thread with its own settings. Older ones have none. */
async function withoutDaemon(host: Host, executable: string): Promise<string[]> {
  try {
    const env = { ...host.env, CODEX_HOME: host.home };
    const help = await promisify(execFile)(executable, ['--help'], {
      env,
      timeout: 30_000,
      windowsHide: true,
    });
    return help.stdout.includes('--no-daemon') ? ['--no-daemon'] : [];
  } catch (error) {
    throw new Failure({ code: 'codex-not-started', cause: causeOf(error) });
  }
}

/** Codex would say so too, but in a terminal that closes at once. */
function requireResumable(host: Host, { id, title }: Thread, hasChoices: boolean): void {
  const row = threadRows(host).byId.get(id);
  if (!row) throw new Failure({ code: 'thread-unstarted' });
  if (row.archived) throw new Failure({ code: 'thread-archived', title, threadId: id });
  const { choices, problem } = openThreads(host);
  if (hasChoices && choices.has(id) && !problem) throw new Failure({ code: 'thread-open', title });
}

async function storeChoices(call: Call, id: string, options: LaunchOptions): Promise<void> {
  // A flag sets the mode of new threads only.
  if (options.contributes !== undefined) {
    await chooseContribute(call, [id], options.contributes);
    await appServer(call.host).stop();
  }
  if (options.use !== undefined) recordUse(call.host, id, options.use);
}
