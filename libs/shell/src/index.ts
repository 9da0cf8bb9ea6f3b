export { askLoginShell, type Login } from './login-shell.js';
