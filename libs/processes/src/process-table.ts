export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  /** With the pid, this tells this process from any later one. Compare it; do not parse it. */
  readonly start: string;
  /**
   * The time is in epoch milliseconds, and right to about a second unless the clock was set before
   * the process was first seen. It never changes after that.
   */
  readonly startedAt: number;
  /** This is the device number of its terminal, if it has one. */
  readonly terminal?: number;
  /** False when keys typed at its terminal go to something else, as after Ctrl-Z. */
  readonly foreground: boolean;
}

export interface Program extends ProcessInfo {
  readonly command: string;
  /** Absent where the system does not tell. */
  readonly cwd?: string;
}

export interface ProcessTable {
  /** Returns this user's processes whose command line matches. A space in it is never one of a path's. */
  matching(command: RegExp): Promise<Program[]>;
  /** Describes the pids that are running, starting at most one process however many there are. */
  inspect(pids: readonly number[]): Promise<Map<number, ProcessInfo>>;
  /** Returns the real paths of the files that each has open. */
  openFiles(pids: readonly number[]): Promise<Map<number, string[]>>;
  /** Returns what the process was started with, where the system tells. */
  launch(pid: number): ProcessLaunch | undefined;
  /** Returns its command line with the words joined by spaces, which every system tells. */
  commandOf(pid: number): Promise<string | undefined>;
  /** Returns a path that runs its program, if that is called `name` and has our own rights. */
  programOf(pid: number, name: string): Promise<string | undefined>;
  /** Returns the process's parent, that one's parent, and so on. */
  ancestors(pid: number): Promise<ProcessInfo[]>;
}

export interface ProcessLaunch {
  /** The first is the command. */
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

/** A new process may still replace its program, its title or its directory; an older one is read no more. */
export const SETTLED_MS = 10_000;

/** Returns the name by which the hub knows a worker. */
export function workerId({ pid, start }: ProcessInfo): string {
  return `${pid}@${start}`;
}

export function ancestorsIn(
  lookUp: (pid: number) => ProcessInfo | undefined,
  pid: number,
): ProcessInfo[] {
  const parent = lookUp(lookUp(pid)?.parent ?? 0);
  return parent && parent.pid > 1 ? [parent, ...ancestorsIn(lookUp, parent.pid)] : [];
}
