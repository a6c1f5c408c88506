import { unlessUnreadable } from '../core/files.ts';
import type { Host } from '../core/host.ts';
import { reasonOf } from '../protocol/failure.ts';
import type { Message } from '../protocol/messages.ts';
import { withShownFiles } from './file-names.ts';
import { maskSecrets } from './mask.ts';

/** A copy of plain data with every text in it masked: a cause may quote a file or Codex's output. */
export function maskValues<Data>(data: Data): Data {
  return JSON.parse(
    JSON.stringify(data, (_key, value: unknown) => (typeof value === 'string' ? maskSecrets(value) : value)),
  ) as Data;
}

/** Why a request failed, fit to leave the host. The failure may be that the stores cannot be read. */
export function maskedReason(host: Host, error: unknown): Message {
  const reason = reasonOf(error);
  return maskValues(unlessUnreadable(() => withShownFiles(host, reason)) ?? reason);
}
