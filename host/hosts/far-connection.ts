import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { gzip } from 'node:zlib';
import {
  createMessageConnection,
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node';
import { heartbeat } from '../protocol/hosts.ts';

const silentBeatsUntilExit = 10;

/** While the main thread is too busy to count its beats, this one shows that the link is alive. */
const standIn = `
  const { workerData: { beats, everyMs } } = require('node:worker_threads');
  let seen;
  setInterval(() => {
    const now = Atomics.load(beats, 0);
    if (now === seen) require('node:fs').write(2, '\\n', () => {});
    seen = now;
  }, everyMs);`;

/** Stdio as a configured host uses it. Replies are packed, since one that overfills ssh's window costs more round trips. */
export function farConnection(): MessageConnection {
  const encode = (bytes: Uint8Array): Promise<Uint8Array> => promisify(gzip)(bytes, { level: 1 });
  const connection = createMessageConnection(
    new StreamMessageReader(process.stdin),
    new StreamMessageWriter(process.stdout, { contentEncoder: { name: 'gzip', encode } }),
  );
  keepHeartbeat(connection);
  return connection;
}

/**
 * Answers a client's signs of life, and leaves when they stop: a cut link may never close stdin.
 * Silence is counted in beats rather than by the clock, so that time spent busy or suspended doesn't count.
 */
function keepHeartbeat(connection: MessageConnection): void {
  const beats = new Int32Array(new SharedArrayBuffer(4));
  let silentBeats = 0;
  process.stdin.on('data', () => (silentBeats = 0));
  setInterval(() => {
    Atomics.add(beats, 0, 1);
    if (silentBeats === silentBeatsUntilExit) connection.dispose();
    if (silentBeats++ > 0) return;
    Promise.resolve()
      .then(() => connection.sendNotification(heartbeat.method))
      .catch(() => undefined);
  }, heartbeat.everyMs);
  const workerData = { beats, everyMs: heartbeat.everyMs };
  new Worker(standIn, { eval: true, workerData, execArgv: [] }).on('error', console.error).unref();
}
