import type { Feature } from '../../core/feature.js';
import { PRESS_VERBS } from './press.chat.js';
import { PressService } from './press.service.js';

export const pressFeature: Feature = { providers: [PressService], verbs: PRESS_VERBS };
