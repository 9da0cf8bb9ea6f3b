import type { Feature } from '../../core/feature.js';
import { CheckSteps } from './check-steps.js';
import { CHECKS_VERBS } from './checks.chat.js';
import { FixesService } from './fixes.service.js';

export const checksFeature: Feature = {
  providers: [CheckSteps, FixesService],
  verbs: CHECKS_VERBS,
};
