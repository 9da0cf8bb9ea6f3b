import type { Feature } from '../../core/feature.js';
import { WaitService } from './wait.service.js';

export const waitFeature: Feature = { providers: [WaitService] };
