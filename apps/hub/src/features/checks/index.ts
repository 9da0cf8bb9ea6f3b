import type { Feature } from '../../core/feature.js';
import { CHECKS_VERBS } from './checks.chat.js';
import { FixesService } from './fixes.service.js';

export const checksFeature: Feature = { providers: [FixesService], verbs: CHECKS_VERBS };
