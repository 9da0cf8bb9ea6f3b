import { createApp } from 'vue';
import { registerFeatures } from './core/feature.js';
import { createConsoleRouter } from './core/router.js';
import App from './core/shell/App.vue';
import { toastError } from './core/state/toasts.js';
import * as features from './features/index.js';
import './core/styles/theme.css';
import './core/styles/elements.css';

registerFeatures(Object.values(features));
const app = createApp(App).use(createConsoleRouter());
// Whatever fails simply throws, and the person is told why here. Vue sees only what a handler returns.
app.config.errorHandler = toastError;
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  toastError(event.reason);
});
app.mount('#app');
