import type { Finding } from '../../host/protocol/health.ts';

/** Tells a finding from all others, and from itself once it says something else. */
export function findingKey({ message, detail }: Finding): string {
  return JSON.stringify([message, detail]);
}
