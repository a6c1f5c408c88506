import { maskSecrets } from './mask.ts';

/** A copy of plain data with every text in it masked: a cause may quote a file or Codex's output. */
export function maskValues<Data>(data: Data): Data {
  return JSON.parse(
    JSON.stringify(data, (_key, value: unknown) => (typeof value === 'string' ? maskSecrets(value) : value)),
  ) as Data;
}
