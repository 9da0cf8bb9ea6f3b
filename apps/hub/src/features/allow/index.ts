import type { Feature } from '../../core/feature.js';
import { ALLOW_VERBS } from './allow.chat.js';
import { AllowService } from './allow.service.js';
import { RuleApprovals } from './rule-approvals.service.js';
import { RuleSummaries } from './rule-summaries.service.js';
import { RuleUses } from './rule-uses.repository.js';

export const allowFeature: Feature = {
  providers: [AllowService, RuleApprovals, RuleSummaries, RuleUses],
  verbs: ALLOW_VERBS,
};
