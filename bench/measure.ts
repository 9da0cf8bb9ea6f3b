import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const WARM_UP_RUNS = 3;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

/** The median of what `sample` gives, after a few runs that are not counted. */
export async function medianOf(runs: number, sample: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let run = 0; run < WARM_UP_RUNS + runs; run++) values.push(await sample());
  return median(values.slice(WARM_UP_RUNS));
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function medianMs(runs: number, work: () => unknown): Promise<number> {
  return medianOf(runs, () => elapsedMs(work));
}

/** User and system time, with that of the children which it has waited for. Linux only. */
export function cpuMs(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  return ticks.reduce((sum, field) => sum + Number(field) * 10, 0);
}

export function memoryMb(pid: number, when: 'now' | 'peak' = 'now'): number {
  const field = when === 'peak' ? 'VmHWM' : 'VmRSS';
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)![1]) / 1024;
}

/** What a tool with no index pays to list: every transcript parsed whole, and `ps` for each. */
export function plainScan(sessions: { path: string; pid: number }[]): void {
  for (const { path, pid } of sessions) {
    for (const line of readFileSync(path, 'utf8').split('\n')) if (line) JSON.parse(line);
    execFileSync('ps', ['-o', 'tty=', '-p', String(pid)]);
  }
}
