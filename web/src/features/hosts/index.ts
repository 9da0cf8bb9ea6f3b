import { defineAsyncComponent } from 'vue';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from '../../core/translation.js';

export const hosts: ConsoleFeature = {
  position: 80,
  settingsTabs: [
    {
      path: 'hosts',
      label: () => t('Hosts'),
      view: defineAsyncComponent(() => import('./HostSettings.vue')),
    },
  ],
};
