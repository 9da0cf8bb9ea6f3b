export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  /** With the pid, tells this process from any later one. Compare it; do not parse it. */
  readonly start: string;
  /** Epoch milliseconds, to about a second. */
  readonly startedAt: number;
  /** The device number of its terminal, if it has one. */
  readonly terminal?: number;
  /** False when keys typed at its terminal go to something else, as after Ctrl-Z. */
  readonly foreground: boolean;
}

export interface ProcessTable {
  /** Those of the pids that are running. Starts at most one process, however many there are. */
  inspect(pids: readonly number[]): Promise<Map<number, ProcessInfo>>;
  /** What the process was started with; nothing where the system does not tell. */
  launch(pid: number): { args: string[]; env: Record<string, string> } | undefined;
}
