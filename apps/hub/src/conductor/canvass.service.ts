import { Injectable } from '@nestjs/common';
import { fold, type Gap, type HostCallInput, type HostCallResult } from '#protocol';
import { phrase, Refusal } from '#text';
import type { Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import type { HostEntry } from '../fleet/host-entry.js';
import { HostLinks } from '../fleet/host-links.service.js';

interface Answers<Call extends 'search' | 'usage'> {
  answers: { entry: HostEntry; answer: HostCallResult<Call> }[];
  gaps: Gap[];
}

/** Puts one question to all the hosts that a person reaches, at once, and says whom it missed. */
@Injectable()
export class Canvass {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  /** All of them, or the one that is named. */
  hosts({ person }: Caller, only: string | undefined): HostEntry[] {
    const entries = this.directory
      .hostsOf(person)
      .filter(({ name, enrolled }) => enrolled.joinedAt && (!only || name === fold(only)));
    if (only && entries.length === 0) throw new Refusal('host-unknown', { host: only });
    return entries;
  }

  async ask<Call extends 'search' | 'usage'>(
    caller: Caller,
    only: string | undefined,
    call: Call,
    inputFor: (entry: HostEntry) => HostCallInput<Call>,
  ): Promise<Answers<Call>> {
    const entries = this.hosts(caller, only);
    const results = await Promise.allSettled(
      entries.map((entry) => this.links.call(entry.name, call, inputFor(entry))),
    );
    const { answers, gaps }: Answers<Call> = { answers: [], gaps: [] };
    for (const [index, result] of results.entries()) {
      const entry = entries[index]!;
      const { name: host } = entry;
      if (result.status === 'fulfilled') {
        const { unindexed, unreadable } = result.value;
        answers.push({ entry, answer: result.value });
        if (unindexed > 0)
          gaps.push({ host, reason: phrase('gap-indexing', { host, count: unindexed }) });
        if (unreadable > 0)
          gaps.push({ host, reason: phrase('gap-unreadable', { host, count: unreadable }) });
      } else {
        const cause = (result.reason as Error).message.slice(0, 300);
        const reason = entry.isOnline
          ? phrase('gap-failed', { host, cause })
          : phrase('gap-offline', { host });
        gaps.push({ host, reason });
      }
    }
    return { answers, gaps };
  }
}
