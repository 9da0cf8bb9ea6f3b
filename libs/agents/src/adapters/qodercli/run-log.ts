import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ProcessInfo } from '#processes';
import { LineFile } from '../../shared/jsonl/line-file.js';
import { CLOCK_SLACK_MS, type WorkerEntry } from '../../shared/workers/workers.js';

const RUN_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)-(\d{3}Z)-\w+-p(\d+)$/;
/** The path must be the session's own, since a subagent's transcript is announced in the same words. */
const INITIALIZED =
  /^\S+ INFO +\[session=([\w-]{1,128})[^\]]*\] session\.phase\.finished phase="transcript\.writer\.initialized" .*?\/\1\.jsonl" cwd="([^"]+)"/;
/** Only the terminal UI logs this, but it does so even on going back to a transcript that is still open. */
const CREATED =
  /^\S+ INFO +debug\.message \[transcript\.debug\] writer\.created session=([\w-]{1,128}) cwd=(.+) path=/;
/** A process much older than a run did not make it: the run is another machine's or a container's. */
const STARTUP_MS = 120_000;

/**
 * This reads what one run of qodercli has logged. A session's log has a segment for each run that
 * touched it, but a run touches several: one that resumes first logs under an id that it throws
 * away. The run's own log says which it opened last, and spares a search through every old session.
 */
export class RunLog {
  /** The run holds this session, which is known once the session has a segment named for the run. */
  entry?: WorkerEntry;
  private opened?: WorkerEntry;
  private cursor = '';

  private constructor(
    private readonly logs: string,
    private readonly name: string,
    readonly pid: number,
    private readonly startedAt: number,
  ) {}

  static named(logs: string, name: string): RunLog | undefined {
    const [, hour, minute, second, rest, pid] = RUN_NAME.exec(name) ?? [];
    if (!pid) return undefined;
    return new RunLog(logs, name, Number(pid), Date.parse(`${hour}:${minute}:${second}.${rest}`));
  }

  /** Logs outlive their process, so its pid may now be another's. */
  isOf({ startedAt }: ProcessInfo): boolean {
    return startedAt <= this.startedAt + CLOCK_SLACK_MS && startedAt > this.startedAt - STARTUP_MS;
  }

  /** Reads only what was added since the last time. */
  catchUp(): void {
    const path = join(this.logs, 'runs', this.name, 'qodercli.log');
    if (!existsSync(path)) return;
    LineFile.read(path, (file) => {
      for (const { bytes } of file.forward(file.offsetOf(this.cursor))) {
        const line = bytes?.includes('writer.') ? String(bytes) : '';
        const [, sessionId, cwd] = INITIALIZED.exec(line) ?? CREATED.exec(line) ?? [];
        if (sessionId && cwd) this.opened = { sessionId, cwd, startedAt: this.startedAt };
      }
      this.cursor = file.cursor();
    });
    if (this.opened && this.opened !== this.entry)
      this.entry = this.hasSegmentIn(this.opened.sessionId) ? this.opened : undefined;
  }

  private hasSegmentIn(sessionId: string): boolean {
    const projects = join(this.logs, 'sessions');
    return (
      existsSync(projects) &&
      readdirSync(projects).some((project) =>
        existsSync(join(projects, project, sessionId, 'segments', `${this.name}.jsonl`)),
      )
    );
  }
}
