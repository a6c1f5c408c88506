import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { isFailure } from '../host/protocol/failure.ts';
import { launchCommands } from './bootstrap.ts';
import type { CommandLine } from './command-line.ts';
import { causeOfExit, whyNotStarted } from './diagnosis.ts';
import { HostProcess } from './host-process.ts';
import { type Launch, Session } from './session.ts';

/** Starts a host behind a command prefix, sending its code ahead of the first request. */
export async function startRemote(
  prefix: CommandLine,
  node: string | undefined,
  launch: Launch,
): Promise<Session> {
  const bundle = await promisify(gzip)(await readFile(join(launch.distFolder, 'remote-host.js')));
  let lacking: unknown;
  for (const command of launchCommands(prefix, node, bundle.length)) {
    try {
      return await startWith(command, node ?? 'node', bundle, launch);
    } catch (error) {
      if (!isFailure(error, 'node-missing', 'node-too-old')) throw error;
      if (!isFailure(lacking, 'node-too-old')) lacking = error;
    }
  }
  throw lacking;
}

async function startWith(
  command: CommandLine,
  node: string,
  bundle: Buffer,
  launch: Launch,
): Promise<Session> {
  // A jump host's ssh doesn't inherit BatchMode, and would open a dialog at each retry.
  const child = await HostProcess.start(command, { SSH_ASKPASS_REQUIRE: 'never' }, (text) =>
    launch.log.info(text),
  );
  child.input.write(bundle);

  const session = new Session(
    child,
    (exit, started) =>
      started ? { code: 'link-lost', cause: causeOfExit(exit) } : whyNotStarted(exit, node),
    { name: 'gzip', decode: (bytes) => promisify(gunzip)(bytes) },
  );
  await session.start(launch);
  session.keepHeartbeat();
  return session;
}
