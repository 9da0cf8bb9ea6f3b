import type { Feature } from '../../core/feature.js';
import { CONSULT_VERBS } from './consult.chat.js';
import { ConsultService } from './consult.service.js';

export const consultFeature: Feature = { providers: [ConsultService], verbs: CONSULT_VERBS };
