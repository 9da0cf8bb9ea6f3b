import type { Feature } from '../../core/feature.js';
import { CHAT_VERBS } from './chat.chat.js';
import { ChatService } from './chat.service.js';

export const chatFeature: Feature = { providers: [ChatService], verbs: CHAT_VERBS };
