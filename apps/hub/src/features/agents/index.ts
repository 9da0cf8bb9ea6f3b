import type { Feature } from '../../core/feature.js';
import { AgentsService } from './agents.service.js';

export const agentsFeature: Feature = { providers: [AgentsService] };
