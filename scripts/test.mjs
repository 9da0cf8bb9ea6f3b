import { prepareRig, runSandboxed } from './sandbox.mjs';

prepareRig();
await runSandboxed([
  '--experimental-vm-modules',
  '--disable-warning=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
  ...process.argv.slice(2),
]);
