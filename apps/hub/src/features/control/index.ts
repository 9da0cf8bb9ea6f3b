import type { Feature } from '../../core/feature.js';
import { ControlSteps } from './control-steps.js';
import { CONTROL_VERBS } from './control.chat.js';
import { ControlService } from './control.service.js';

export const controlFeature: Feature = {
  providers: [ControlService, ControlSteps],
  verbs: CONTROL_VERBS,
};
