import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { phrase, Refusal } from '#phrases';
import {
  Coverage,
  fold,
  type CallInput,
  type CallResult,
  type Gap,
  type HostCall,
} from '#protocol';
import type { Caller } from '../access/caller.js';
import { Directory } from './directory.service.js';
import type { HostEntry } from './host-entry.js';
import { HostLinks } from './host-links.service.js';

interface Answers<Call extends HostCall<z.ZodType, z.ZodType<Coverage>>> {
  answers: { entry: HostEntry; answer: CallResult<Call> }[];
  gaps: Gap[];
}

/** What one host gave, or why it gave nothing. */
export type HostResult<Result> = { readonly entry: HostEntry } & (
  | { readonly result: Result; readonly error?: undefined }
  | { readonly result?: undefined; readonly error: Error }
);

/** Puts one question to all the hosts that a person reaches, at once, and says whom it missed. */
@Injectable()
export class HostFanOut {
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

  /** This never rejects, since one host's failure must not hide the others' results. It keeps the order. */
  call<Call extends HostCall>(
    entries: HostEntry[],
    call: Call,
    inputFor: (entry: HostEntry) => CallInput<Call>,
  ): Promise<HostResult<CallResult<Call>>[]> {
    return Promise.all(
      entries.map((entry) =>
        this.links.call(entry.name, call, inputFor(entry)).then(
          (result) => ({ entry, result }),
          (error: Error) => ({ entry, error }),
        ),
      ),
    );
  }

  async ask<Call extends HostCall<z.ZodType, z.ZodType<Coverage>>>(
    caller: Caller,
    only: string | undefined,
    call: Call,
    inputFor: (entry: HostEntry) => CallInput<Call>,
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
