import { processes, workerId, type ProcessInfo, type Program } from '#processes';

/** This tracks an agent's running processes of which nothing says what session they hold. */
export class UnmatchedProcesses {
  private found: Program[] = [];

  constructor(
    private readonly command: RegExp,
    private readonly changed: (cwd: string | undefined) => void,
    private readonly isForeign?: (pid: number) => boolean,
  ) {}

  /** Returns the earliest process that might hold a session of this directory. */
  at(cwd: string): ProcessInfo | undefined {
    return this.found.find((each) => (each.cwd ?? cwd) === cwd);
  }

  async check(workers: () => ProcessInfo[]): Promise<void> {
    const running = await processes.matching(this.command);
    // A launcher script is its worker's parent, and a helper is its child.
    const known = workers();
    const isUnmatched = ({ pid, parent }: Program): boolean =>
      !this.isForeign?.(pid) &&
      !known.some((worker) => [worker.pid, worker.parent].includes(pid) || worker.pid === parent);
    const before = this.found;
    this.found = running.filter(isUnmatched).sort((a, b) => a.startedAt - b.startedAt);
    const isIn = (others: Program[], one: Program): boolean =>
      others.some((other) => workerId(other) === workerId(one));
    for (const each of [...before, ...this.found])
      if (isIn(before, each) !== isIn(this.found, each)) this.changed(each.cwd);
  }
}
