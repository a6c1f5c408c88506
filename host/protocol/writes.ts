import type { Method } from './requests.ts';

/** The requests that change something. If the link drops during one, its outcome is read back. */
const writes: ReadonlySet<string> = new Set<Method>([
  'memories/enable',
  'memories/disable',
  'memories/set',
  'memories/contribute',
  'memories/contributeMany',
  'memories/excludeWaiting',
  'memories/use',
  'memories/addRule',
  'memories/removeRule',
  'memories/remember',
  'memories/forget',
  'memories/correct',
  'memories/scrub',
  'memories/undo',
  'memories/eraseCopy',
  'memories/reset',
  'memories/import',
  'memories/rememberFacts',
  'memories/dismissSecret',
  'memories/promote',
  'memories/setUp',
]);

export function isWrite(method: string): boolean {
  return writes.has(method);
}
