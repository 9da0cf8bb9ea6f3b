import type { Command } from './verb.js';

/**
 * These leave nothing behind. `use` only chooses which session the next proposal shows, `ask` runs on
 * a fork, and `stop` ends that fork. A kind that is missing here is taken to change something.
 */
const READS: ReadonlySet<Command['kind']> = new Set([
  'ask',
  'changes',
  'digest',
  'excerpt',
  'export',
  'extensions',
  'help',
  'list',
  'more',
  'pending',
  'presets',
  'read',
  'requests',
  'scheduleHistory',
  'schedules',
  'screen',
  'search',
  'status',
  'stop',
  'usage',
  'use',
  'worktrees',
] as const);

export function onlyReads({ kind }: Command): boolean {
  return READS.has(kind);
}
