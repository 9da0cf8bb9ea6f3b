import { bundle, prepareRig, runSandboxed } from './sandbox.mjs';

prepareRig();
await runSandboxed([await bundle('chaos', 'test/chaos/main.ts'), ...process.argv.slice(2)]);
