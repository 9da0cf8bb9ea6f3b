import { defineAsyncComponent } from 'vue';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from '../../core/translation.js';

export const worktrees: ConsoleFeature = {
  position: 22,
  workTabs: [
    {
      path: 'worktrees',
      label: () => t('Worktrees'),
      view: defineAsyncComponent(() => import('./WorktreeList.vue')),
    },
  ],
};
