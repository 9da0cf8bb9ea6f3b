import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const changes: ConsoleFeature = {
  position: 13,
  sessionTabs: [
    { path: 'changes', label: () => t('changes'), view: () => import('./ChangesPane.vue') },
  ],
};
