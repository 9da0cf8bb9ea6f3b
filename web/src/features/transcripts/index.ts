import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const transcripts: ConsoleFeature = {
  position: 11,
  sessionTabs: [
    { path: '', label: () => t('transcript'), view: () => import('./TranscriptPane.vue') },
  ],
};
