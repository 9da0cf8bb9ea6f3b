import { Search } from 'lucide-vue-next';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const search: ConsoleFeature = {
  position: 30,
  pages: [{ path: '/search', component: () => import('./SearchView.vue') }],
  navigation: { path: '/search', label: () => t('search'), icon: Search },
};
