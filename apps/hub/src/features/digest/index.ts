import type { Feature } from '../../core/feature.js';
import { DIGEST_VERBS } from './digest.chat.js';
import { DigestService } from './digest.service.js';

export const digestFeature: Feature = { providers: [DigestService], verbs: DIGEST_VERBS };
