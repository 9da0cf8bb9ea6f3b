import type { ChangesQuery } from '#features/changes';
import type { SearchQuery } from '#features/search';
import type { UsageQuery } from '#features/usage';
import { LIMITS } from '#protocol';
import { Flag, Text, Whole } from './fields.js';

const optional = true;

export class SearchParameters implements SearchQuery {
  @Text({ max: Infinity, about: 'Words that one message must all have. At most 500 characters.' })
  text!: string;
  @Text({ optional }) host?: string;
  @Whole(1, LIMITS.searchHits, { optional, about: 'By default, 20.' }) limit?: number;
}

export class UsageParameters implements UsageQuery {
  @Whole(1, 3650, { optional, about: 'Counting today. By default, 7.' }) days?: number;
  @Flag('All time.') all?: boolean;
  @Text({ optional }) host?: string;
  @Text({ optional, about: "Such as Asia/Shanghai. By default yours, or else the hub's." })
  timeZone?: string;
}

export class ChangesParameters implements ChangesQuery {
  @Flag("Adds each file's diff, while there is room.") diff?: boolean;
  @Text({ optional, max: 4096, about: 'Only this file, with its diff.' }) file?: string;
}

export class DigestParameters {
  @Whole(1, 1_500_000, { optional, about: 'How far back. By default, a day.' }) minutes?: number;
}
