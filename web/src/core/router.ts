import { createRouter, createWebHistory, type Router } from 'vue-router';
import { contributions } from './feature.js';
import { toastError } from './state/toasts.js';

declare module 'vue-router' {
  interface RouteMeta {
    /** The page belongs to the navigation entry with this path. It is bare without one. */
    under?: string;
  }
}

export function createConsoleRouter(): Router {
  const router = createRouter({
    history: createWebHistory(),
    routes: [...contributions('pages'), { path: '/:rest(.*)', redirect: '/' }],
  });
  for (const guard of contributions('guard')) router.beforeEach(guard);
  router.onError(toastError);
  return router;
}
