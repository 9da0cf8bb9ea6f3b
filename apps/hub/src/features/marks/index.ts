import type { Feature } from '../../core/feature.js';
import { MARKS_VERBS } from './marks.chat.js';
import { MarksService } from './marks.service.js';

export const marksFeature: Feature = { providers: [MarksService], verbs: MARKS_VERBS };
