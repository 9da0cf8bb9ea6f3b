import { Injectable } from '@nestjs/common';
import { phrase, Refusal } from '#phrases';
import {
  type Coverage,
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

/** This holds what one host gave, or why it gave nothing. */
type HostResult<Result> = { readonly entry: HostEntry } & (
  | { readonly result: Result; readonly error?: undefined }
  | { readonly result?: undefined; readonly error: Error }
);

/** Makes one call to many hosts at once. */
@Injectable()
export class HostFanOut {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  /** Gives the joined hosts that the caller reaches, or the one of them that is named. */
  hosts({ person }: Caller, only: string | undefined): HostEntry[] {
    const entries = this.directory
      .hostsOf(person)
      .filter(({ name, enrolled }) => enrolled.joinedAt && (!only || name === fold(only)));
    if (only && entries.length === 0) throw new Refusal('host-unknown', { host: only });
    return entries;
  }

  call<Call extends HostCall>(
    entries: HostEntry[],
    call: Call,
    inputFor: (entry: HostEntry) => CallInput<Call>,
  ): Promise<HostResult<CallResult<Call>>[]> {
    return this.ask(entries, (entry) => this.links.call(entry.name, call, inputFor(entry)));
  }

  /** This never rejects, since one host's failure must not hide the others' results. It keeps the order. */
  ask<Result>(
    entries: HostEntry[],
    resultOf: (entry: HostEntry) => Promise<Result>,
  ): Promise<HostResult<Result>[]> {
    return Promise.all(
      entries.map((entry) =>
        resultOf(entry).then(
          (result) => ({ entry, result }),
          (error: Error) => ({ entry, error }),
        ),
      ),
    );
  }
}

/** Says which hosts are missing from a result, and which have indexed only part of their transcripts. */
export function gapsIn(results: HostResult<Coverage>[]): Gap[] {
  return results.flatMap(({ entry: { name: host, isOnline }, result, error }) => {
    if (error) {
      const cause = error.message.slice(0, 300);
      const reason = isOnline
        ? phrase('gap-failed', { host, cause })
        : phrase('gap-offline', { host });
      return [{ host, reason }];
    }
    const { unindexed, unreadable } = result;
    return [
      ...(unindexed > 0 ? [phrase('gap-indexing', { host, count: unindexed })] : []),
      ...(unreadable > 0 ? [phrase('gap-unreadable', { host, count: unreadable })] : []),
    ].map((reason) => ({ host, reason }));
  });
}
