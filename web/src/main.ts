import { createApp } from 'vue';
import App from './App.vue';
import { router } from './router.js';
import { toastError } from './state/toasts.js';
import './styles/theme.css';
import './styles/elements.css';

const app = createApp(App).use(router);
// A handler that fails simply throws, and the person is told why here.
app.config.errorHandler = toastError;
app.mount('#app');
