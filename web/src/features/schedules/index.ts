import { CalendarClock } from 'lucide-vue-next';
import { dismissFailedRun } from '#features/schedules';
import TabbedPage from '../../core/components/TabbedPage.vue';
import { contributions, type ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import { failing } from './failing.js';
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
  attention: () => (may(dismissFailedRun) ? failing.value.length : 0),
  workTabs: [
    { path: 'schedules', label: () => t('schedules'), view: () => import('./ScheduleList.vue') },
  ],
};
