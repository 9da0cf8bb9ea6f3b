import { Settings } from 'lucide-vue-next';
import { defineAsyncComponent } from 'vue';
import { getSettings } from '#features/settings';
import type { ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import { t } from '../../core/translation.js';
import SettingsView from './SettingsView.vue';

export const settings: ConsoleFeature = {
  position: 90,
  pages: [{ path: '/settings/:tab?', component: SettingsView, meta: { under: '/settings' } }],
  navigation: { path: '/settings', label: () => t('Settings'), icon: Settings },
  settingsTabs: [
    {
      path: 'model',
      label: () => t('Model'),
      view: defineAsyncComponent(() => import('./ModelSettings.vue')),
      isShown: () => may(getSettings),
    },
    {
      path: 'im',
      label: () => t('IM'),
      view: defineAsyncComponent(() => import('./ImSettings.vue')),
      isShown: () => may(getSettings),
    },
    {
      path: 'notifications',
      label: () => t('Notifications'),
      view: defineAsyncComponent(() => import('./NotificationSettings.vue')),
    },
  ],
};
