import { createRouter, createWebHistory } from 'vue-router';
import { loadIdentity, me } from './hub/identity.js';
import { toastError } from './state/toasts.js';
import BoardView from './views/board/BoardView.vue';
import SignInView from './views/SignInView.vue';

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', component: BoardView },
    { path: '/sign-in', name: 'sign-in', component: SignInView },
    {
      path: '/s/:id/:tab(terminal|changes)?',
      component: () => import('./views/session/SessionView.vue'),
      props: true,
    },
    { path: '/search', component: () => import('./views/reports/SearchView.vue') },
    { path: '/digest', component: () => import('./views/reports/DigestView.vue') },
    { path: '/usage', component: () => import('./views/reports/UsageView.vue') },
    { path: '/messenger', component: () => import('./views/MessengerView.vue') },
    { path: '/extensions', component: () => import('./views/extensions/ExtensionsView.vue') },
    { path: '/work/:tab?', component: () => import('./views/work/WorkView.vue'), props: true },
    { path: '/activity', component: () => import('./views/ActivityView.vue') },
    {
      path: '/settings/:tab?',
      component: () => import('./views/settings/SettingsView.vue'),
      props: true,
    },
    { path: '/:rest(.*)', redirect: '/' },
  ],
});

router.beforeEach(async ({ name, fullPath }) => {
  if (name === 'sign-in' || me.value || (await loadIdentity().catch(toastError))) return true;
  return { name: 'sign-in', query: fullPath === '/' ? {} : { next: fullPath } };
});
