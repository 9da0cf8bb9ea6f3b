import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const usage: ConsoleFeature = {
  position: 41,
  pages: [
    { path: '/usage', component: () => import('./UsageView.vue'), meta: { under: '/digest' } },
  ],
  reportTabs: [{ path: '/usage', label: () => t('usage') }],
};
