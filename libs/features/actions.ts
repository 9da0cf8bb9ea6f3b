import type { Action, ActionDeclaration } from '#protocol';
import { allowAction } from './allow/actions.js';
import { checkAction } from './checks/actions.js';
import { commandAction } from './commands/actions.js';
import { exitAction, interruptAction, takeoverAction } from './control/actions.js';
import { extensionAction } from './extensions/actions.js';
import { pressAction } from './press/actions.js';
import { answerAction } from './requests/actions.js';
import { runAction } from './run/actions.js';
import { retireAction } from './schedules/actions.js';
import { sendAction } from './send/actions.js';
import { talkAction } from './talk/actions.js';
import { leaseAction } from './terminal/actions.js';
import { switchAction } from './tuning/actions.js';
import { removeWorktreeAction } from './worktrees/actions.js';

/** A host may be told to do these, and accepts nothing else. */
export const ACTIONS = [
  sendAction,
  commandAction,
  switchAction,
  interruptAction,
  exitAction,
  takeoverAction,
  runAction,
  checkAction,
  retireAction,
  removeWorktreeAction,
  leaseAction,
  talkAction,
  answerAction,
  pressAction,
  allowAction,
  extensionAction,
] as const;

export type KnownAction = Parameters<(typeof ACTIONS)[number]['redacted']>[0];
export type ActionOf<Kind extends KnownAction['kind']> = Extract<KnownAction, { kind: Kind }>;

export function declarationOf({ kind }: Pick<Action, 'kind'>): ActionDeclaration {
  const declared = ACTIONS.find((each) => each.kind === kind);
  if (!declared) throw new Error(`This version has no action called ${kind}.`);
  return declared;
}

/** A feature recognises an action by this. The core goes by the declaration instead. */
export function isAction<Kind extends KnownAction['kind']>(
  action: Action,
  kind: Kind,
): action is ActionOf<Kind> {
  return action.kind === kind;
}
