import { choicesCall, switchAction } from '#features/tuning';
import { controlsOf } from '../../core/actions/controls.js';
import type { Feature } from '../../core/core.js';
import { assertConsented, choicesIn, switchSetting } from './switch.js';

export const tuningFeature: Feature = (core) => {
  const { link, actions, inventory, policy } = core;
  link.serve(choicesCall, ({ localId, setting }) =>
    choicesIn(controlsOf(inventory.locate(localId), core), setting),
  );
  actions.register(switchAction, {
    async plan({ localId, setting, name }) {
      const choices = await choicesIn(controlsOf(inventory.locate(localId), core), setting);
      assertConsented(choices, name, policy);
      return { notes: [] };
    },
    perform: (action, attempt) => switchSetting(action, attempt, core),
  });
};
