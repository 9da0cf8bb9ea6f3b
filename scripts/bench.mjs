import { bundle, prepareRig, runSandboxed } from './sandbox.mjs';

prepareRig();
await runSandboxed([await bundle('bench', 'bench/main.ts'), ...process.argv.slice(2)]);
