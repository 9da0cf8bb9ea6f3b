export { askLoginShell } from './login-shell.js';
export type { Login } from './logins.js';
