import type { Message } from '../host/protocol/messages.ts';
import { verdict } from './bootstrap.ts';

/** How a launch command ended. */
export interface Exit {
  /** Its exit code, or the signal's name. */
  status: number | string;
  /** The end of what it printed beside the protocol, masked. */
  output: string;
}

const sshChatter =
  /^(?:debug\d: |OpenSSH_|Authenticated to |Transferred: |Bytes per second: |Warning: Permanently added )/;
const unreachable =
  /^(?:ssh: (?:connect to host|Could not resolve hostname) |Connection timed out during |kex_exchange_identification: |channel \d+: open failed).*/m;
const notFound = /not found|no such file|not recognized|unknown command/i;

/** What is worth a person's time. */
export function linesOf(output: string): string[] {
  return output.split(/[\r\n]+/).filter((line) => line.trim() !== '' && !sshChatter.test(line));
}

export function causeOfExit({ status, output }: Exit): string {
  if (typeof status === 'string') return status;
  const lines = linesOf(output);
  const line = lines.findLast((text) => /^\w*Error\b/.test(text)) ?? lines.at(-1);
  return line?.trim().replace(/\.$/, '').slice(0, 200) ?? `exit ${status}`;
}

/** Why a configured host ended before it answered. */
export function whyNotStarted(exit: Exit, node: string): Message {
  const version = new RegExp(`${verdict} node-too-old ([\\d.]+)`).exec(exit.output)?.[1];
  if (version) return { code: 'node-too-old', version };
  const cause = causeOfExit(exit);
  if (exit.status === 255) return whySshFailed(exit.output, cause);
  return lacksNode(exit, node) ? { code: 'node-missing' } : { code: 'host-not-started', cause };
}

/** Each shell and container tool has its own words for it, and the same words for other things that it misses. */
function lacksNode({ status, output }: Exit, node: string): boolean {
  const lines = linesOf(output);
  const programs = [wordsIn(node).at(-1), 'sh', 'node-missing'];
  const namesProgram = (line: string): boolean =>
    wordsIn(line.replace(/^\S*sh:/, '')).some((word) => programs.includes(word));
  if (status === 127) return lines.length === 0 || lines.some(namesProgram);
  return lines.some((line) => notFound.test(line) && namesProgram(line));
}

function wordsIn(text: string): string[] {
  return text.match(/[\w.-]+/g) ?? [];
}

function whySshFailed(output: string, cause: string): Message {
  if (/HOST IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/.test(output))
    return { code: 'ssh-host-key-changed' };
  if (output.includes('Host key verification failed')) return { code: 'ssh-host-key-unknown' };
  const refusal = /Permission denied \([^)]*\)|Too many authentication failures/.exec(output)?.[0];
  if (refusal) {
    // The server would have taken this key, so ssh failed to sign with it.
    const key = /Server accepts key: (.+?) \S+ SHA256:/.exec(output)?.[1];
    const signed = output.includes('with partial success');
    return key && !signed ? { code: 'ssh-key-locked', key } : { code: 'ssh-login-refused', cause: refusal };
  }
  const barrier = unreachable.exec(output)?.[0].trim();
  return barrier ? { code: 'ssh-unreachable', cause: barrier } : { code: 'host-not-started', cause };
}

/** Trying again can't mend these, and failed logins get an address banned. */
export function needsTheUser({ code }: Message): boolean {
  const codes: Message['code'][] = [
    'host-unknown',
    'host-invalid',
    'launcher-missing',
    'ssh-host-key-unknown',
    'ssh-host-key-changed',
    'ssh-key-locked',
    'ssh-login-refused',
    'node-missing',
    'node-too-old',
  ];
  return codes.includes(code);
}
