import { stripVTControlCharacters } from 'node:util';
import type { CommandResult } from '#agents';
import { phrase, Refusal } from '#phrases';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { masked } from '#secrets';
import { clip, inert, typeable } from '#text';
import { failureOf, withControls } from '../../core/actions/controls.js';
import type { Attempt, Queued } from '../../core/actions/performer.js';
import { turnAfter } from '../../core/actions/turn-end.js';
import type { Core } from '../../core/core.js';
import { assertAttachable } from '../send/attachments.js';

const OUTPUT_CHARS = 1500;

export function runCommand(
  action: ActionOf<'command'>,
  attempt: Attempt,
  core: Core,
): Promise<Outcome | Queued> {
  const { localId, name, args } = action;
  if (typeable(args) !== args) throw new Refusal('text-not-as-shown');
  return withControls(action, core, attempt, async ({ commands }, { session }) => {
    // The hub names the command, but only what this host lists can run.
    if (!(await commands?.list())?.some((each) => each.name === name))
      throw new Refusal('command-not-offered', { name: `/${name}` });
    assertAttachable({ ...action, text: args }, core);
    const outcomeOf = async ({ startsTurn, output = '' }: CommandResult): Promise<Outcome> => ({
      state: 'done',
      reason: phrase(startsTurn ? 'command-began-turn' : 'command-ran'),
      turn: startsTurn ? await turnAfter(session.turn, localId, core.inventory) : undefined,
      output:
        clip(masked(inert(stripVTControlCharacters(output))).trim(), OUTPUT_CHARS) || undefined,
    });
    const result = await commands!.run(name, args);
    if (!result.ending) return outcomeOf(result);
    const ending = result.ending.then(outcomeOf, async (error: unknown) => {
      // An agent may put a command that was interrupted back in its prompt.
      await core.leftovers.add({ localId, worker: action.worker, text: `/${name} ${args}` });
      return failureOf(error);
    });
    return { state: 'queued', reason: phrase('command-running'), ending };
  });
}
