import { bundle } from './sandbox.mjs';
import { installPackages, run } from './setup.mjs';

// Not sandboxed: it starts no agent, and has to reach the model that the user configured.
installPackages('.', 'dependencies');
run(process.execPath, [await bundle('eval', 'eval/main.ts')]);
