import type { Feature } from '../../core/feature.js';
import { PRESETS_VERBS } from './presets.chat.js';
import { PresetRecords } from './presets.repository.js';
import { PresetsService } from './presets.service.js';

export const presetsFeature: Feature = {
  providers: [PresetRecords, PresetsService],
  verbs: PRESETS_VERBS,
};
