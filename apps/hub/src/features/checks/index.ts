import type { Feature } from '../../core/feature.js';
import { CHECKS_VERBS } from './checks.chat.js';
import { FailedCheckRecords } from './failed-checks.repository.js';
import { FailedChecks } from './failed-checks.service.js';
import { FixesService } from './fixes.service.js';

export const checksFeature: Feature = {
  providers: [FailedCheckRecords, FailedChecks, FixesService],
  verbs: CHECKS_VERBS,
};
