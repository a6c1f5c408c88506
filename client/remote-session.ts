import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import { isFailure } from '../host/protocol/failure.ts';
import { launchCommands } from './bootstrap.ts';
import type { CommandLine } from './command-line.ts';
import { causeOfExit, whyNotStarted } from './diagnosis.ts';
import { HostProcess } from './host-process.ts';
import type { Launch } from './launch.ts';
import { Session } from './session.ts';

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

/** No language client runs here: it would send this machine's files to the host, and let the host edit them. */
async function startWith(
  command: CommandLine,
  node: string,
  bundle: Buffer,
  launch: Launch,
): Promise<Session> {
  const { options, listeners, log, signal } = launch;
  // A jump host's ssh doesn't inherit BatchMode, and would open a dialog at each retry.
  const child = await HostProcess.start(command, { SSH_ASKPASS_REQUIRE: 'never' }, (text) => log.info(text));
  child.input.write(bundle);

  const decode = (bytes: Uint8Array): Promise<Uint8Array> => promisify(gunzip)(bytes);
  const reader = new StreamMessageReader(child.frames, { contentDecoder: { name: 'gzip', decode } });
  reader.partialMessageTimeout = 0;
  const connection = createMessageConnection(reader, new StreamMessageWriter(child.input));
  const session = new Session(child, connection, (exit, started) =>
    started ? { code: 'link-lost', cause: causeOfExit(exit) } : whyNotStarted(exit, node),
  );
  // Noise inside a message may have cost an answer.
  reader.onError((error) => session.end({ code: 'link-lost', cause: error.message }));
  void session.ended.then(() => connection.dispose());
  connection.listen();

  const params = { processId: null, rootUri: null, capabilities: {}, initializationOptions: options };
  await session.start(() => connection.sendRequest('initialize', params), listeners, signal);
  session.notify('initialized');
  session.keepHeartbeat();
  return session;
}
