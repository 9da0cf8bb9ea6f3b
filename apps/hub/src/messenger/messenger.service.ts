import { Injectable } from '@nestjs/common';
import { fold, type SessionFilter } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Targets } from '../conductor/targets.service.js';
import { directoriesNamed } from '../fleet/directories.js';
import { Directory } from '../fleet/directory.service.js';
import { parseCommand } from './grammar.js';
import type { Command } from './verb.js';

/** Turns what a person wrote into a command. */
@Injectable()
export class Messenger {
  constructor(
    private readonly directory: Directory,
    private readonly targets: Targets,
  ) {}

  parse(caller: Caller, text: string): Command | undefined {
    return parseCommand(text, {
      filterFor: (word) => this.filterFor(caller, word),
      isDirectory: (word, host = this.targets.currentIfAny(caller)?.host) =>
        this.directory
          .hostsOf(caller.person)
          .some(
            (entry) => (entry.name === host || !host) && directoriesNamed(entry, word).length > 0,
          ),
      isLastResort: true,
    });
  }

  private filterFor({ person }: Caller, word: string): SessionFilter | undefined {
    const hosts = this.directory.hostsOf(person);
    if (hosts.some(({ name }) => name === word)) return { host: word };
    if (hosts.some(({ enrolled }) => enrolled.owner === word)) return { owner: word };
    for (const { agent, project } of this.directory.sessionsOf(person)) {
      if (agent === word) return { agent };
      if (fold(project) === word) return { project };
    }
    return undefined;
  }
}
