import { existsSync, readFileSync } from 'node:fs';
import type { Hooks } from './adapter.js';
import { NOTES_FOLDER } from './registry.js';

/** Tells agentmesh's hooks from anybody else's. */
export const OUR_HOOK = new RegExp(` hooks call \\w+ |${NOTES_FOLDER}`);

/** True when a worker could not be matched to its session, for want of the hook. */
export function isHookMissing(hooks: Hooks | undefined): boolean {
  return !!hooks?.neededIn && !isHookInstalled(hooks);
}

export function isHookInstalled(hooks: Hooks): boolean {
  return existsSync(hooks.path()) && OUR_HOOK.test(readFileSync(hooks.path(), 'utf8'));
}
