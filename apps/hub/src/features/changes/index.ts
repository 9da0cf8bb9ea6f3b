import type { Feature } from '../../core/feature.js';
import { CHANGES_VERBS } from './changes.chat.js';
import { ChangesService } from './changes.service.js';

export const changesFeature: Feature = { providers: [ChangesService], verbs: CHANGES_VERBS };
