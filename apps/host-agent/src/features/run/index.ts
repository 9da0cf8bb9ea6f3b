import type { Feature } from '../../core/core.js';
import { runAction } from '#features/run';
import { planRun, run } from './run.js';

export const runFeature: Feature = (core) => {
  core.actions.register(runAction, {
    plan: (action) => planRun(action, core),
    perform: (action, attempt) => run(action, attempt, core),
  });
};
