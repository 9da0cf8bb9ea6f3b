import { statSync } from 'node:fs';
import { LineFile, parseLine } from '../../shared/jsonl/line-file.js';
import { short } from '../../shared/jsonl/opening.js';

/** Codex appends each name that a thread is given to one file, where the latest wins. */
export class ThreadNames {
  private names = new Map<string, string | undefined>();
  private cursor = '';
  private stamp?: string;

  constructor(
    private readonly path: string,
    private readonly changed: (localId: string) => void,
  ) {}

  of(localId: string): string | undefined {
    return this.names.get(localId);
  }

  check(): void {
    const stat = statSync(this.path, { throwIfNoEntry: false });
    const stamp = stat && `${stat.size} ${stat.ctimeMs}`;
    if (!stat || stamp === this.stamp) return;
    this.stamp = stamp;
    const touched = new Set<string>();
    LineFile.read(this.path, (file) => {
      const from = file.offsetOf(this.cursor);
      if (from === undefined) {
        for (const localId of this.names.keys()) touched.add(localId);
        this.names = new Map();
      }
      for (const line of file.forward(from)) {
        const { id, thread_name: name } = parseLine<Record<string, unknown>>(line) ?? {};
        if (typeof id !== 'string') continue;
        this.names.set(id, short(name));
        touched.add(id);
      }
      this.cursor = file.cursor();
    });
    for (const localId of touched) this.changed(localId);
  }
}
