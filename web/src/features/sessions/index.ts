import { LayoutList } from 'lucide-vue-next';
import { contributions, type ConsoleFeature } from '../../core/feature.js';
import BoardView from './BoardView.vue';
import { t } from './phrases.js';

export const sessions: ConsoleFeature = {
  position: 10,
  pages: [
    { path: '/', component: BoardView, meta: { under: '/' } },
    {
      path: '/s/:id/:tab?',
      component: () => import('./SessionView.vue'),
      props: true,
      meta: { under: '/' },
      beforeEnter: ({ params: { tab } }) =>
        !tab || contributions('sessionTabs').some(({ path }) => path === tab) || '/',
    },
  ],
  navigation: { path: '/', label: () => t('board'), icon: LayoutList },
};
