import { listPresets } from '#features/presets';
import type { ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import { t } from './phrases.js';

export const presets: ConsoleFeature = {
  position: 21,
  workTabs: [
    {
      path: 'presets',
      label: () => t('presets'),
      view: () => import('./PresetList.vue'),
      isShown: () => may(listPresets),
    },
  ],
};
