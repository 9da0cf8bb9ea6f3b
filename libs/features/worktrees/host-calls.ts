import { z } from 'zod';
import { hostCall } from '#protocol';
import { LocalWorktree } from './schemas.js';

export const worktreesCall = hostCall('worktrees', z.object({}), z.array(LocalWorktree), 25_000);
