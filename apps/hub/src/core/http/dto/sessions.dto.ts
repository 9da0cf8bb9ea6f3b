import type { SessionFilter } from '#features/sessions';
import { LIMITS, STATUSES, type PageQuery, type Status } from '#protocol';
import { Flag, OneOf, Text, Whole } from './fields.js';

const optional = true;

export class ListQuery implements SessionFilter {
  @Flag('Adds hidden sessions, headless runs, and ended sessions of any age.') all?: boolean;
  @Flag('Only on hosts that you own.') mine?: boolean;
  @Text({ optional }) owner?: string;
  @Text({ optional }) host?: string;
  @Text({ optional }) agent?: string;
  @OneOf(STATUSES, { optional }) status?: Status;
  @Text({ optional, about: "Part of the directory's name." }) project?: string;
  @Whole(1, 1_000_000, { optional }) limit?: number;
}

class SubagentQuery {
  @Text({
    optional,
    about: "The id of a call that started a subagent: reads that one's transcript.",
  })
  subagent?: string;
}

export class MessagesQuery extends SubagentQuery implements PageQuery {
  @Whole(1, LIMITS.pageMessages, { optional }) last = 50;
  @Text({ optional, about: 'The id of a message: gives the ones before it.' }) before?: string;
  @Text({ optional, about: 'The cursor of a page: gives what came since.' }) after?: string;
  @Text({ optional, about: 'The id of a message: gives it and the ones written after it.' })
  from?: string;
}

export class SliceQuery extends SubagentQuery {
  @Whole(0, LIMITS.transcriptLineBytes, { optional, about: 'In UTF-16 units.' }) from?: number;
}

export class AskBody {
  @Text({ max: Infinity, about: 'At most 64 KB.' }) question!: string;
}

export class MarkBody {
  @Text({ optional, about: "For everybody. An empty one gives back the agent's." }) name?: string;
  @Flag('In your own list.') pinned?: boolean;
  @Flag('From your own list.') hidden?: boolean;
}

export class WaitQuery {
  @Whole(0, 30, { optional, about: 'Seconds to wait for the result.' }) wait?: number;
}
