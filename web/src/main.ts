import { createApp } from 'vue';
import App from './App.vue';
import { router } from './router.js';
import { toastError } from './state/toasts.js';
import './styles/theme.css';
import './styles/elements.css';

const app = createApp(App).use(router);
// Whatever fails simply throws, and the person is told why here. Vue sees only what a handler returns.
app.config.errorHandler = toastError;
router.onError(toastError);
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  toastError(event.reason);
});
app.mount('#app');
