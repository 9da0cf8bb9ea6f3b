import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const tokens: ConsoleFeature = {
  position: 82,
  settingsTabs: [
    { path: 'tokens', label: () => t('tokens'), view: () => import('./TokenSettings.vue') },
  ],
};
