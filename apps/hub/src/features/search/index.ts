import type { Feature } from '../../core/feature.js';
import { SEARCH_VERBS } from './search.chat.js';
import { SearchService } from './search.service.js';

export const searchFeature: Feature = { providers: [SearchService], verbs: SEARCH_VERBS };
