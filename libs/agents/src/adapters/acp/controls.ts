import type { Controls, Option, Selector, WorkerAccess } from '../../contract/index.js';
import { rankedModes, soundsLikeBypass } from './modes.js';
import type { Category, Offer } from './offers.js';
import type { AcpWorker } from './worker.js';

/** Agents use these names for what ends a session, or changes its model, its mode or the settings. */
const UNFIT =
  /^(exit|quit|clear|new|resume|log(in|out)|auth|models?|effort|fast|modes?|plan|yolo|approvals?|approval-mode|permissions|sandbox|add-dir|config|settings|extensions|plugins?|mcp|hooks)$/i;

export function acpControls(worker: AcpWorker, access: WorkerAccess): Controls {
  const { offers } = worker;
  const selectorOf = <Choice extends Option>(
    category: Category,
    optionsOf: (offer: Offer) => Choice[],
  ): Selector<Choice> | undefined =>
    offers.settings[category] && {
      async list() {
        const offer = offers.settings[category]!;
        return { options: optionsOf(offer), current: offer.current };
      },
      switchTo(name) {
        access.begin();
        return worker.select(category, name);
      },
    };
  return {
    commands: {
      // A name of several words is a command with its first argument.
      list: async () =>
        offers.commands.filter(
          ({ name }) => !/\s/.test(name) && !UNFIT.test(name) && !soundsLikeBypass(name),
        ),
      async run(name, args) {
        access.begin();
        worker.send(`/${name} ${args}`.trim());
        return { startsTurn: true };
      },
    },
    models: selectorOf('model', ({ options }) =>
      options.map(({ name, about }) => ({ name, about })),
    ),
    modes: selectorOf('mode', rankedModes),
  };
}
