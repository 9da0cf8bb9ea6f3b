import { buildIfStale, installPackages } from './setup.mjs';

installPackages('.', 'dependencies');
buildIfStale();

process.argv.splice(2, 0, 'up');
await import('../dist/agentmesh.js');
