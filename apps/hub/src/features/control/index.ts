import type { Feature } from '../../core/feature.js';
import { CONTROL_VERBS } from './control.chat.js';
import { ControlService } from './control.service.js';

export const controlFeature: Feature = { providers: [ControlService], verbs: CONTROL_VERBS };
