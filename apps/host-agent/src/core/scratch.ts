import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes private files for what must not appear on a command line, where every user can read it. */
export class Scratch {
  constructor(private readonly folder: string) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  makeFolder(): string {
    return mkdtempSync(`${this.folder}/`);
  }

  write(content: string): string {
    const path = join(this.folder, randomUUID());
    writeFileSync(path, content, { mode: 0o600 });
    return path;
  }
}
