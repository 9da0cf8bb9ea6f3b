import { Injectable } from '@nestjs/common';
import {
  getUsage,
  spendingCall,
  usageCall,
  type LocalContext,
  type Span,
  type SpendingPage,
  type UsageReport,
} from '#features/usage';
import { phrase, Refusal, render } from '#phrases';
import { projectName, sessionId, type CallResult, type InputOf, type Usage } from '#protocol';
import { labelAndTopicOf } from '#wording';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import type { HostEntry } from '../../core/fleet/host-entry.js';
import { gapsIn, HostFanOut } from '../../core/fleet/host-fan-out.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Calendar } from './calendar.js';
import { ConsultUsage } from './consult-usage.repository.js';
import { PriceList } from './price-list.service.js';
import type { Prices } from './prices.js';
import { quotasOf } from './quotas.js';
import { withoutRepeats } from './shared-homes.js';
import { Tally } from './tally.js';

type Context = UsageReport['contexts'][number];
type Place = Record<'host' | 'project' | 'agent', string>;

const DEFAULT_DAYS = 7;
/** These hold at least a million rows. A host that never ends must not fill the hub's memory. */
const MOST_PAGES = 125;

@Injectable()
export class UsageService {
  constructor(
    private readonly fanOut: HostFanOut,
    private readonly links: HostLinks,
    private readonly directory: Directory,
    private readonly consults: ConsultUsage,
    private readonly priceList: PriceList,
  ) {}

  @Handles(getUsage)
  async usage(caller: Caller, input: InputOf<typeof getUsage>): Promise<UsageReport> {
    const { all, days = DEFAULT_DAYS } = input;
    const [calendar, now] = [new Calendar(input.timeZone ?? caller.person.timeZone), Date.now()];
    const since = all ? 0 : calendar.startOf(days, now);
    const spans = calendar.spansSince(since, now);
    const hosts = this.fanOut.hosts(caller, input.host);
    const results = await this.fanOut.ask(hosts, (entry) => this.usageOn(entry, spans));
    const answers = results.flatMap(({ entry, result }) => (result ? { entry, ...result } : []));
    const prices = await this.priceList.current();
    const tally = new Tally(prices);
    const consults = this.consults.since(since);
    const consulted = new Set(consults.map(({ session }) => session));
    const places = new Map<string, Place>();

    const spending = withoutRepeats(answers.map((answer) => answer.spending));
    for (const [index, { entry }] of answers.entries()) {
      const [host, person] = [entry.name, entry.enrolled.owner];
      for (const spent of spending[index]!) {
        const { localId, agent, projectPath, model, day } = spent;
        const [project, session] = [
          projectName(projectPath) || 'unknown',
          sessionId(host, localId),
        ];
        tally.add(spent, { day, host, project, agent, model, person, session });
        if (consulted.has(session)) places.set(session, { host, project, agent });
      }
    }

    const reached = new Set(answers.map(({ entry }) => entry.name));
    for (const consult of consults) {
      // One about a session that has since been excluded goes with it.
      const about = this.directory.session(consult.session) ?? places.get(consult.session);
      if (!about || !reached.has(about.host)) continue;
      const { person, at, model = 'unknown' } = consult;
      const { host, project, agent } = about;
      const day = calendar.dayOf(at);
      const session = render('en', phrase('usage-consults', { name: person }));
      const keys = { day, host, project, agent, model, person, session };
      tally.add({ ...(JSON.parse(consult.usage) as Usage), model, day }, keys);
    }

    const result = tally.result();
    for (const group of result.by.session) {
      const session = this.directory.session(group.key);
      if (session) Object.assign(group, { label: labelAndTopicOf(session), session: session.id });
    }
    return {
      since: all ? undefined : calendar.dayOf(since),
      ...result,
      pricesOf: prices.date,
      contexts: contextsIn(answers, prices),
      quotas: quotasOf(
        answers.map(({ entry, quotas }) => ({ host: entry.name, quotas })),
        now,
      ),
      gaps: gapsIn(results),
    };
  }

  private async usageOn(
    { name, live }: HostEntry,
    spans: Span[],
  ): Promise<CallResult<typeof usageCall>> {
    const input = { spans, live: live.map(({ localId }) => localId) };
    const first = await this.links.call(name, usageCall, input);
    const pages: SpendingPage[] = [first];
    for (let { rest } = first; rest.length > 0; { rest } = pages.at(-1)!) {
      if (pages.length === MOST_PAGES) throw new Refusal('usage-too-long');
      pages.push(await this.links.call(name, spendingCall, { spans: rest }));
    }
    return { ...first, spending: pages.flatMap(({ spending }) => spending) };
  }
}

function contextsIn(
  answers: { entry: HostEntry; contexts: LocalContext[] }[],
  prices: Prices,
): Context[] {
  const fullness = ({ tokens, window = Infinity }: Context): number => tokens / window;
  return answers
    .flatMap(({ entry, contexts }) =>
      contexts.flatMap(({ localId, tokens, model = '', window }) => {
        const session = entry.sessions.get(localId);
        if (!session) return [];
        const [id, label] = [session.id, labelAndTopicOf(session)];
        return { id, label, tokens, model, window: prices.windowOf(model, window) };
      }),
    )
    .sort((a, b) => fullness(b) - fullness(a) || b.tokens - a.tokens);
}
