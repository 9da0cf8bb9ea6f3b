import { MessageSquare } from 'lucide-vue-next';
import type { ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const chat: ConsoleFeature = {
  position: 50,
  pages: [{ path: '/messenger', component: () => import('./MessengerView.vue') }],
  navigation: { path: '/messenger', label: () => t('messenger'), icon: MessageSquare },
};
