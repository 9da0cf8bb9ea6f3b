import type { Feature } from '../../core/core.js';
import { exitAction, interruptAction, takeoverAction } from '#features/control';
import { exit } from './exit.js';
import { interrupt } from './interrupt.js';
import { planTakeover, takeover } from './takeover.js';

export const controlFeature: Feature = ({ actions, inventory, origins, launcher }) => {
  actions.register(interruptAction, {
    perform: (action, attempt) => interrupt(action, attempt, inventory),
  });
  actions.register(exitAction, {
    perform: (action, attempt) => exit(action, attempt, { inventory, origins }),
  });
  actions.register(takeoverAction, {
    plan: (action) => planTakeover(action, { inventory, origins, launcher }),
    perform: (action, attempt) => takeover(action, attempt, { inventory, origins, launcher }),
  });
};
