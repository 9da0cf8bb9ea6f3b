import type { Feature } from '../../core/feature.js';
import { TALK_VERBS } from './talk.chat.js';
import { TalkService } from './talk.service.js';

export const talkFeature: Feature = { providers: [TalkService], verbs: TALK_VERBS };
