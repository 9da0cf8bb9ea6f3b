import { Puzzle } from 'lucide-vue-next';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from '../../core/translation.js';

export const extensions: ConsoleFeature = {
  position: 60,
  pages: [
    {
      path: '/extensions',
      component: () => import('./ExtensionsView.vue'),
      meta: { under: '/extensions' },
    },
  ],
  navigation: { path: '/extensions', label: () => t('Extensions'), icon: Puzzle },
};
