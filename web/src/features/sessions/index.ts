import { LayoutList } from 'lucide-vue-next';
import { proposeSend } from '#features/send';
import { contributions, type ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import BoardView from './BoardView.vue';
import { t } from './phrases.js';
import { troubled } from './troubled.js';

export const sessions: ConsoleFeature = {
  position: 10,
  pages: [
    { path: '/', component: BoardView },
    {
      path: '/s/:id/:tab?',
      // The first tab is fetched with the page, which saves a round trip.
      component: async () =>
        (
          await Promise.all([
            import('./SessionView.vue'),
            import('../transcripts/TranscriptPane.vue'),
          ])
        )[0],
      props: true,
      beforeEnter: ({ params: { tab } }) =>
        !tab || contributions('sessionTabs').some(({ path }) => path === tab) || '/',
    },
  ],
  navigation: { path: '/', label: () => t('board'), icon: LayoutList },
  attention: () => (may(proposeSend) ? troubled.value.length : 0),
};
