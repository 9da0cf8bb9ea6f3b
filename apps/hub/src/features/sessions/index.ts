import type { Feature } from '../../core/feature.js';
import { SESSIONS_VERBS } from './sessions.chat.js';
import { SessionsGateway } from './sessions.gateway.js';
import { SessionsService } from './sessions.service.js';

export const sessionsFeature: Feature = {
  providers: [SessionsGateway, SessionsService],
  verbs: SESSIONS_VERBS,
};
