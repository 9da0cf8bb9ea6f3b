import { Injectable } from '@nestjs/common';
import { fold, type SessionFilter } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { parseCommand } from './grammar.js';
import type { Command } from './verb.js';

/** Turns what a person wrote into a command. */
@Injectable()
export class Messenger {
  constructor(private readonly directory: Directory) {}

  parse(caller: Caller, text: string): Command | undefined {
    return parseCommand(text, (word) => this.meaningOf(caller, word));
  }

  private meaningOf({ person }: Caller, word: string): SessionFilter | undefined {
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
