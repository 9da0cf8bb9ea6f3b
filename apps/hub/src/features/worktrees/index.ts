import type { Feature } from '../../core/feature.js';
import { WORKTREES_VERBS } from './worktrees.chat.js';
import { WorktreesService } from './worktrees.service.js';

export const worktreesFeature: Feature = { providers: [WorktreesService], verbs: WORKTREES_VERBS };
