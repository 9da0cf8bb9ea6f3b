import type { Feature } from '../../core/feature.js';
import { SendSteps } from './send-steps.js';
import { SEND_VERBS } from './send.chat.js';
import { SendService } from './send.service.js';

export const sendFeature: Feature = { providers: [SendService, SendSteps], verbs: SEND_VERBS };
