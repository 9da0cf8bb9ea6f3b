import { defineAsyncComponent } from 'vue';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from '../../core/translation.js';

export const tokens: ConsoleFeature = {
  position: 82,
  settingsTabs: [
    {
      path: 'tokens',
      label: () => t('Tokens'),
      view: defineAsyncComponent(() => import('./TokenSettings.vue')),
    },
  ],
};
