import { defineAsyncComponent } from 'vue';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const transcripts: ConsoleFeature = {
  position: 11,
  sessionTabs: [
    {
      path: '',
      label: () => t('transcript'),
      view: defineAsyncComponent(() => import('./TranscriptPane.vue')),
    },
  ],
};
