import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { getUsage, usageCall, type UsageReport } from '#features/usage';
import { phrase, render } from '#phrases';
import { sessionId, type InputOf, type Usage } from '#protocol';
import { labelOf } from '#wording';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { gapsIn, HostFanOut } from '../../core/fleet/host-fan-out.service.js';
import { Calendar } from './calendar.js';
import { ConsultUsage } from './consult-usage.repository.js';
import { PRICES_OF } from './price-table.js';
import { Prices } from './prices.js';
import { Tally } from './tally.js';

const DEFAULT_DAYS = 7;

@Injectable()
export class UsageService {
  constructor(
    private readonly fanOut: HostFanOut,
    private readonly directory: Directory,
    private readonly consults: ConsultUsage,
    private readonly settings: LiveSettings,
  ) {}

  @Handles(getUsage)
  async usage(caller: Caller, input: InputOf<typeof getUsage>): Promise<UsageReport> {
    const { all, days = DEFAULT_DAYS } = input;
    const [calendar, now] = [new Calendar(input.timeZone ?? caller.person.timeZone), Date.now()];
    const since = all ? 0 : calendar.startOf(days, now);
    const spans = calendar.spansSince(since, now);
    const hosts = this.fanOut.hosts(caller, input.host);
    const results = await this.fanOut.call(hosts, usageCall, ({ live }) => ({
      spans,
      live: live.map(({ localId }) => localId),
    }));
    const prices = new Prices(this.settings.current.usage);
    const tally = new Tally(prices);
    const contexts: UsageReport['contexts'] = [];

    for (const { entry, result: reported } of results) {
      if (!reported) continue;
      const [host, person] = [entry.name, entry.enrolled.owner];
      for (const spent of reported.spending) {
        const { localId, agent, cwd, model, day } = spent;
        const [project, session] = [posix.basename(cwd) || cwd, sessionId(host, localId)];
        tally.add(spent, { day, host, project, agent, model, person, session });
      }
      for (const { localId, tokens, model = '', window } of reported.contexts) {
        const session = entry.sessions.get(localId);
        if (!session) continue;
        const [id, label] = [session.id, labelOf(session)];
        contexts.push({ id, label, tokens, model, window: window ?? prices.windowOf(model) });
      }
    }

    const reached = new Set(results.flatMap(({ entry, error }) => (error ? [] : entry.name)));
    for (const consult of this.consults.since(since)) {
      // One about a session that has since been excluded or deleted goes with it.
      const about = this.directory.session(consult.session);
      if (!about || !reached.has(about.host)) continue;
      const { person, at, model = 'unknown' } = consult;
      const { host, project, agent } = about;
      const session = render('en', phrase('usage-consults', { name: person }));
      const keys = { day: calendar.dayOf(at), host, project, agent, model, person, session };
      tally.add(JSON.parse(consult.usage) as Usage, keys);
    }

    const result = tally.result();
    for (const group of result.by.session) {
      const session = this.directory.session(group.key);
      if (session) Object.assign(group, { label: labelOf(session), session: session.id });
    }
    const fullness = ({ tokens, window = Infinity }: (typeof contexts)[number]): number =>
      tokens / window;
    contexts.sort((a, b) => fullness(b) - fullness(a) || b.tokens - a.tokens);
    const first = all ? undefined : calendar.dayOf(since);
    return { since: first, ...result, pricesOf: PRICES_OF, contexts, gaps: gapsIn(results) };
  }
}
