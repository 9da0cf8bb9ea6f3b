import type { Feature } from '../../core/feature.js';
import { Answers } from './answers.service.js';
import { REQUESTS_VERBS } from './requests.chat.js';

export const requestsFeature: Feature = { providers: [Answers], verbs: REQUESTS_VERBS };
