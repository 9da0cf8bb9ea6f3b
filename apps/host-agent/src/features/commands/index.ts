import { commandAction, commandsCall } from '#features/commands';
import { controlsOf, fitToShow } from '../../core/actions/controls.js';
import type { Feature } from '../../core/core.js';
import { runCommand } from './run-command.js';

export const commandsFeature: Feature = (core) => {
  const { link, actions, inventory } = core;
  link.serve(commandsCall, async ({ localId }) => {
    const { commands } = controlsOf(inventory.locate(localId), core);
    return fitToShow((await commands?.list()) ?? []);
  });
  actions.register(commandAction, {
    perform: (action, attempt) => runCommand(action, attempt, core),
  });
};
