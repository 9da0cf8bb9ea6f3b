import { History } from 'lucide-vue-next';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const audit: ConsoleFeature = {
  position: 70,
  pages: [{ path: '/activity', component: () => import('./ActivityView.vue') }],
  navigation: { path: '/activity', label: () => t('activity'), icon: History },
};
