import { defineAsyncComponent } from 'vue';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from '../../core/translation.js';

export const changes: ConsoleFeature = {
  position: 13,
  sessionTabs: [
    {
      path: 'changes',
      label: () => t('Changes'),
      view: defineAsyncComponent(() => import('./ChangesPane.vue')),
    },
  ],
};
