import type { Feature } from '../../core/feature.js';
import { ConsultUsage } from './consult-usage.repository.js';
import { PriceList } from './price-list.service.js';
import { USAGE_VERBS } from './usage.chat.js';
import { UsageService } from './usage.service.js';

export const usageFeature: Feature = {
  providers: [ConsultUsage, PriceList, UsageService],
  verbs: USAGE_VERBS,
};
