import { LIMITS } from '#protocol';
import { Text, Whole } from './fields.js';

export class SubscribeMessageBody {
  @Whole(0, 1e6, {
    optional: true,
    about: 'Gives all but the sessions that ended earlier than this, hidden and headless ones too.',
  })
  days?: number;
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
