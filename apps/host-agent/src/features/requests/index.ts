import type { Feature } from '../../core/core.js';
import { answerAction } from '#features/requests';
import { answer } from './answer.js';

export const requestsFeature: Feature = (core) => {
  core.actions.register(answerAction, {
    perform: (action, attempt) => answer(action, attempt, core),
  });
};
