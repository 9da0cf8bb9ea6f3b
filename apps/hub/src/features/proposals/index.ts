import type { Feature } from '../../core/feature.js';
import { PROPOSALS_VERBS } from './proposals.chat.js';
import { ProposalsService } from './proposals.service.js';

export const proposalsFeature: Feature = { providers: [ProposalsService], verbs: PROPOSALS_VERBS };
