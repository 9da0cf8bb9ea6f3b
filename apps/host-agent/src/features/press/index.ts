import { pressAction } from '#features/press';
import type { Feature } from '../../core/core.js';
import { press } from './press.js';

export const pressFeature: Feature = ({ actions, inventory }) => {
  actions.register(pressAction, {
    perform: (action, attempt) => press(action, attempt, inventory),
  });
};
