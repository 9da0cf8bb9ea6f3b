import { retireAction } from '#features/schedules';
import type { Feature } from '../../core/core.js';
import { retire } from './retire.js';

export const schedulesFeature: Feature = (core) => {
  core.actions.register(retireAction, {
    perform: (action, attempt) => retire(action, attempt, core),
  });
};
