// The scripts that are copied into agents' folders use this, so it may import only Node's modules.
import { readFileSync } from 'node:fs';

/** Returns a pid file's `procStart`, which no change of the clock can move. Only Linux has one. */
export function ownStart(): string | undefined {
  try {
    return readFileSync('/proc/self/stat', 'latin1').split(') ').at(-1)?.split(' ')[19];
  } catch {
    return undefined;
  }
}

/** This shell expression gives the same for the parent of a hook, or nothing. */
export const PARENT_START = `$(sed 's/.*) //' /proc/$PPID/stat 2>/dev/null | cut -d ' ' -f 20)`;
