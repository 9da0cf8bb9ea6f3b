import type { Feature } from '../../core/feature.js';
import { WATCH_VERBS } from './watch.chat.js';
import { WatchService } from './watch.service.js';

export const watchFeature: Feature = { providers: [WatchService], verbs: WATCH_VERBS };
