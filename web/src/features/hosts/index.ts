import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const hosts: ConsoleFeature = {
  position: 80,
  settingsTabs: [
    { path: 'hosts', label: () => t('hosts'), view: () => import('./HostSettings.vue') },
  ],
};
