import { Injectable } from '@nestjs/common';
import { searchCall, searchSessions, type Findings, type Hit } from '#features/search';
import { Refusal } from '#phrases';
import { LIMITS, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Rows } from '../../core/conversations/rows.service.js';
import { gapsIn, HostFanOut } from '../../core/fleet/host-fan-out.service.js';

@Injectable()
export class SearchService {
  constructor(
    private readonly fanOut: HostFanOut,
    private readonly rows: Rows,
  ) {}

  @Handles(searchSessions)
  async search(
    caller: Caller,
    { text, host, limit = 20, skip = 0 }: InputOf<typeof searchSessions>,
  ): Promise<Findings> {
    if (!text.trim()) throw new Refusal('search-empty');
    if (text.length > LIMITS.searchChars)
      throw new Refusal('search-too-long', { limit: LIMITS.searchChars });

    const end = skip + limit;
    const hosts = this.fanOut.hosts(caller, host);
    const results = await this.fanOut.call(hosts, searchCall, () => ({
      text,
      limit: end + 1,
    }));
    const all = results
      .flatMap(({ entry, result }) =>
        (result?.hits ?? []).flatMap(({ localId, ...hit }): Hit[] => {
          const session = entry.sessions.get(localId);
          if (!session) return [];
          const { id, handle, needsId, host, agent, name, title, status } = session;
          const { project, cwd, projectPath } = session;
          const place = { host, project, cwd, projectPath };
          return [{ id, handle, needsId, agent, name, title, status, ...place, ...hit }];
        }),
      )
      .sort((a, b) => b.score - a.score || (b.at ?? 0) - (a.at ?? 0));

    const hits = all.slice(skip, end);
    if (hits.length > 0) this.rows.note(caller, hits, skip);
    return { hits, hasMore: all.length > end, gaps: gapsIn(results) };
  }
}
