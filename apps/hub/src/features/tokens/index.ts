import type { Feature } from '../../core/feature.js';
import { TokensService } from './tokens.service.js';

export const tokensFeature: Feature = { providers: [TokensService] };
