import type { Feature } from '../../core/feature.js';
import { UndeliveredRecords } from './undelivered.repository.js';
import { WaitService } from './wait.service.js';

export const waitFeature: Feature = { providers: [UndeliveredRecords, WaitService] };
