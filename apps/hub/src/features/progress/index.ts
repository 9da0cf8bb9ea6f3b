import type { Feature } from '../../core/feature.js';
import { ProgressService } from './progress.service.js';

export const progressFeature: Feature = { providers: [ProgressService] };
