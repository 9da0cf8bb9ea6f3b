import type { Feature } from '../../core/feature.js';
import { TuningSteps } from './tuning-steps.js';
import { TUNING_VERBS } from './tuning.chat.js';
import { TuningService } from './tuning.service.js';

export const tuningFeature: Feature = {
  providers: [TuningService, TuningSteps],
  verbs: TUNING_VERBS,
};
