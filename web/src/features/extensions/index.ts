import { Puzzle } from 'lucide-vue-next';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const extensions: ConsoleFeature = {
  position: 60,
  pages: [{ path: '/extensions', component: () => import('./ExtensionsView.vue') }],
  navigation: { path: '/extensions', label: () => t('extensions'), icon: Puzzle },
};
