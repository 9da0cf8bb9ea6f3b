import { listPeople } from '#features/people';
import type { ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import { t } from './phrases.js';

export const people: ConsoleFeature = {
  position: 81,
  settingsTabs: [
    {
      path: 'people',
      label: () => t('people'),
      view: () => import('./PeopleSettings.vue'),
      isShown: () => may(listPeople),
    },
  ],
};
