import type { Feature } from '../../core/feature.js';
import { RUN_VERBS } from './run.chat.js';
import { RunService } from './run.service.js';

export const runFeature: Feature = { providers: [RunService], verbs: RUN_VERBS };
