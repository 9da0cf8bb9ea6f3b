import type { Type } from '@nestjs/common';
import type { Verb } from './messenger/verb.js';
import type { RestoreRules } from './store/restore/restore.js';

/** What a feature adds to the hub. Its providers may use the core's, and those of other features. */
export interface Feature {
  readonly providers: readonly Type[];
  readonly verbs?: readonly Verb[];
  readonly restore?: RestoreRules;
}
