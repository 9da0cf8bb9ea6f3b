import { LIMITS } from '#protocol';
import { Flag, Text } from './fields.js';

export class SubscribeMessageBody {
  @Flag('Adds hidden sessions, headless runs, and ended sessions of any age.') all?: boolean;
}

export class FollowMessage {
  @Text() session!: string;
  @Text({ optional: true }) after?: string;
}

export class NoticesMessage {
  @Text() conversation!: string;
}

export class WatchMessage {
  @Text({ optional: true }) session?: string;
}

export class TypeMessage {
  @Text() lease!: string;
  @Text({ max: LIMITS.textBytes }) keys!: string;
}
