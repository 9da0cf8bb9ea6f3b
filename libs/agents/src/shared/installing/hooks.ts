import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hooks } from '../../contract/index.js';
import { PID_FILES_FOLDER } from '../workers/pid-files.js';

/** This pattern tells agentmesh's hooks from anybody else's. */
export const OUR_HOOK = new RegExp(` hooks call \\w+ |${PID_FILES_FOLDER}`);

/** True when a worker could not be matched to its session, for want of the hook. */
export function isHookMissing(hooks: Hooks | undefined): boolean {
  return !!hooks?.neededIn && !isHookInstalled(hooks);
}

export function isHookInstalled(hooks: Hooks): boolean {
  if ('lists' in hooks && hooks.script && !existsSync(hooks.script.path())) return false;
  return existsSync(hooks.path()) && OUR_HOOK.test(readFileSync(hooks.path(), 'utf8'));
}

/**
 * Returns the text to install for a source file in an adapter's `installed` folder, which the build
 * has put beside the program as `ADAPTER-FILE.js`. The settings must name the folder of pid files,
 * since `OUR_HOOK` knows the script by that.
 */
export function installedScript(name: string, settings: { pidFilesFolder: string }): string {
  return [
    '// Written by "agentmesh hooks install", and removed by "agentmesh hooks remove".',
    `const SETTINGS = ${JSON.stringify(settings)};`,
    readFileSync(join(import.meta.dirname, name), 'utf8'),
  ].join('\n');
}
