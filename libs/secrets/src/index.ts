export * from './command-secrets.js';
export * from './masked-screen.js';
export * from './secret-forms.js';
export * from './secrets.js';
