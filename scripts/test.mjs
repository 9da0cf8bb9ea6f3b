import { JEST, prepareRig, runSandboxed } from './sandbox.mjs';

prepareRig();
await runSandboxed([...JEST, ...process.argv.slice(2)]);
