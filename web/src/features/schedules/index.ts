import { CalendarClock } from 'lucide-vue-next';
import TabbedPage from '../../core/components/TabbedPage.vue';
import { contributions, type ConsoleFeature } from '../../core/feature.js';
import { t } from './phrases.js';

export const schedules: ConsoleFeature = {
  position: 20,
  pages: [
    {
      path: '/work/:tab?',
      component: TabbedPage,
      props: () => ({ title: t('work'), tabs: contributions('workTabs') }),
    },
  ],
  navigation: { path: '/work', label: () => t('work'), icon: CalendarClock },
  workTabs: [
    { path: 'schedules', label: () => t('schedules'), view: () => import('./ScheduleList.vue') },
  ],
};
