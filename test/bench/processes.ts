import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

type Pid = number | undefined;

/** The rest of this file reads /proc. */
export const canWatchProcesses = process.platform === 'linux';

export function residentMegabytes(pid: Pid) {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** The share of a core, in percent, that each process uses during `work`. */
export async function processorShares(pids: Pid[], work: () => Promise<unknown>) {
  const start = performance.now();
  const before = pids.map(processorMs);
  await work();
  return pids.map((pid, index) => (100 * (processorMs(pid) - before[index])) / (performance.now() - start));
}

export function descendantsOf(pid: Pid) {
  const all = execFileSync('ps', ['-e', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([id, parent, ...argv]) => ({ pid: Number(id), parent: Number(parent), argv }));
  const under = (parent: Pid): typeof all =>
    all.filter((entry) => entry.parent === parent).flatMap((entry) => [entry, ...under(entry.pid)]);
  return under(pid);
}

/** Linux counts it in hundredths of a second. */
function processorMs(pid: Pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}
