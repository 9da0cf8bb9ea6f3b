import { defineAsyncComponent } from 'vue';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from '../../core/translation.js';

export const transcripts: ConsoleFeature = {
  position: 11,
  sessionTabs: [
    {
      path: '',
      label: () => t('Transcript'),
      view: defineAsyncComponent(() => import('./TranscriptPane.vue')),
    },
  ],
};
