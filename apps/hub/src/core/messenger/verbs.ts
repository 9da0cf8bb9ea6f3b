import { ACTING_VERBS } from './acting-verbs.js';
import { alone } from './arguments.js';
import { INVENTORY_VERBS } from './extension-verbs.js';
import { MARKING_VERBS } from './marking-verbs.js';
import { READING_VERBS } from './reading-verbs.js';
import { REPORTING_VERBS } from './reporting-verbs.js';
import type { Verb } from './verb.js';
import { WATCHING_VERBS } from './watching-verbs.js';
import { WORK_VERBS } from './work-verbs.js';

/** The command grammar, in the order that `help` lists it. */
export const VERBS: readonly Verb[] = [
  ...READING_VERBS,
  ...REPORTING_VERBS,
  ...ACTING_VERBS,
  ...WORK_VERBS,
  ...WATCHING_VERBS,
  ...MARKING_VERBS,
  ...INVENTORY_VERBS,
  { words: ['help', '?', '帮助'], parse: alone({ kind: 'help' }) },
];
