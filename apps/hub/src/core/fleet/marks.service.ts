import { Injectable } from '@nestjs/common';
import type { Person } from '../access/caller.js';
import { Directory } from './directory.service.js';
import { MarkRecords, type Mark } from './marks.repository.js';

/** Keeps sessions' names, which everybody sees, and each person's own pins and hidden sessions. */
@Injectable()
export class Marks {
  constructor(
    private readonly records: MarkRecords,
    private readonly directory: Directory,
  ) {
    for (const { session, name } of records.names()) directory.rename(session, name);
    // Marks are about the work that a worker does, so they follow it through `/clear`.
    directory.on('moved', (from, to) => {
      records.move(from, to);
      const name = records.nameOf(from);
      if (name) this.rename(to, name);
    });
  }

  rename(session: string, name: string): void {
    this.records.setName(session, name);
    this.directory.rename(session, name);
  }

  of(person: Person): Map<string, Mark> {
    return this.records.of(person);
  }

  set(person: Person, session: string, changes: Mark): void {
    this.records.set(person, session, changes);
  }
}
