import type { Feature } from '../../core/feature.js';
import { GRANTS_VERBS } from './grants.chat.js';
import { GrantsService } from './grants.service.js';

export const grantsFeature: Feature = { providers: [GrantsService], verbs: GRANTS_VERBS };
