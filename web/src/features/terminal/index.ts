import type { ConsoleFeature } from '../../core/feature.js';
import { can } from '../../core/state/fleet.js';
import { t } from './phrases.js';

export const terminal: ConsoleFeature = {
  position: 12,
  sessionTabs: [
    {
      path: 'terminal',
      label: () => t('terminal'),
      view: () => import('./TerminalPane.vue'),
      isShown: (session) => !!session.worker && !session.sharesWorker && can(session, 'terminal'),
    },
  ],
};
