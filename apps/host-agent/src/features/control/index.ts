import type { Feature } from '../../core/core.js';
import { exitAction, interruptAction, takeoverAction } from '#features/control';
import { exit } from './exit.js';
import { interrupt } from './interrupt.js';
import { planTakeover, takeover } from './takeover.js';

export const controlFeature: Feature = (core) => {
  const { actions } = core;
  actions.register(interruptAction, {
    perform: (action, attempt) => interrupt(action, attempt, core),
  });
  actions.register(exitAction, { perform: (action, attempt) => exit(action, attempt, core) });
  actions.register(takeoverAction, {
    plan: (action) => planTakeover(action, core),
    perform: (action, attempt) => takeover(action, attempt, core),
  });
};
