import { Settings } from 'lucide-vue-next';
import { getSettings } from '#features/settings';
import type { ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import { t } from './phrases.js';
import SettingsView from './SettingsView.vue';

export const settings: ConsoleFeature = {
  position: 90,
  pages: [{ path: '/settings/:tab?', component: SettingsView }],
  navigation: { path: '/settings', label: () => t('settings'), icon: Settings },
  settingsTabs: [
    {
      path: 'model',
      label: () => t('model'),
      view: () => import('./ModelSettings.vue'),
      isShown: () => may(getSettings),
    },
    {
      path: 'im',
      label: () => t('im'),
      view: () => import('./ImSettings.vue'),
      isShown: () => may(getSettings),
    },
    {
      path: 'notifications',
      label: () => t('notifications'),
      view: () => import('./NotificationSettings.vue'),
    },
  ],
};
