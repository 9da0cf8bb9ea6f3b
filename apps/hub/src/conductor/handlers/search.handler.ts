import { Injectable } from '@nestjs/common';
import { LIMITS, type Findings, type Hit, type Intent } from '#protocol';
import { Refusal } from '#text';
import type { Caller } from '../../access/caller.js';
import { Canvass } from '../canvass.service.js';
import type { Handles } from '../handler.js';
import { Rows } from '../rows.service.js';

@Injectable()
export class SearchHandler implements Handles<'search'> {
  constructor(
    private readonly canvass: Canvass,
    private readonly rows: Rows,
  ) {}

  async search(
    caller: Caller,
    { text, host, limit = 20, skip = 0 }: Intent<'search'>,
  ): Promise<Findings> {
    if (!text.trim()) throw new Refusal('search-empty');
    if (text.length > LIMITS.searchChars)
      throw new Refusal('search-too-long', { limit: LIMITS.searchChars });

    const end = skip + limit;
    const { answers, gaps } = await this.canvass.ask(caller, host, 'search', () => ({
      text,
      limit: end + 1,
    }));
    const all = answers
      .flatMap(({ entry, answer }) =>
        answer.hits.flatMap(({ localId, ...hit }): Hit[] => {
          const session = entry.sessions.get(localId);
          if (!session) return [];
          const { id, handle, host, agent, name, project, status } = session;
          return [{ id, handle, host, agent, name, project, status, ...hit }];
        }),
      )
      .sort((a, b) => b.score - a.score || (b.at ?? 0) - (a.at ?? 0));

    const hits = all.slice(skip, end);
    if (hits.length > 0) this.rows.note(caller, hits, skip);
    return { hits, hasMore: all.length > end, gaps };
  }
}
