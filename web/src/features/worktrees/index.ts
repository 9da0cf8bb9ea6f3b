import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const worktrees: ConsoleFeature = {
  position: 22,
  workTabs: [
    { path: 'worktrees', label: () => t('worktrees'), view: () => import('./WorktreeList.vue') },
  ],
};
