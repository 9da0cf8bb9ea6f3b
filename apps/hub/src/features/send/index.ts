import type { Feature } from '../../core/feature.js';
import { SEND_VERBS } from './send.chat.js';
import { SendService } from './send.service.js';

export const sendFeature: Feature = { providers: [SendService], verbs: SEND_VERBS };
