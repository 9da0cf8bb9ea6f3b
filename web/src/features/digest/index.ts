import { ChartColumn } from 'lucide-vue-next';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const digest: ConsoleFeature = {
  position: 40,
  pages: [{ path: '/digest', component: () => import('./DigestView.vue') }],
  navigation: { path: '/digest', label: () => t('reports'), icon: ChartColumn },
  reportTabs: [{ path: '/digest', label: () => t('digest') }],
};
