import type { Feature } from '../../core/feature.js';
import { HealthService } from './health.service.js';
import { StoreCounts } from './metrics.repository.js';
import { MetricsService } from './metrics.service.js';

export const healthFeature: Feature = { providers: [HealthService, MetricsService, StoreCounts] };
