import { createRequire } from 'node:module';
import type Koffi from 'koffi';
import { withoutPadding } from './launch.js';

const [CTL_KERN, KERN_PROCARGS2] = [1, 49];
const SYSCTL =
  'int sysctl(const int *name, unsigned int count, void *value, _Inout_ size_t *size, void *update, size_t updateSize)';
/** The kernel leaves these for the dynamic linker, right after the environment. */
const KERNEL_ENTRY =
  /^(pfz|stack_guard|malloc_entropy|ptr_munge|main_stack|th_port|arm64e_abi|dyld_\w+|executable_\w+)=/;

type Sysctl = (
  name: number[],
  count: number,
  value: Buffer | null,
  size: [number],
  update: null,
  updateSize: 0,
) => number;

interface Procargs {
  /** The program was started by this path. */
  readonly path: string;
  readonly args: string[];
  /** Each is `NAME=value`. There are none for a program that System Integrity Protection restricts. */
  readonly entries: string[];
}

/** It is null where the system has no such call, or the optional package is not installed. */
let sysctl: Sysctl | null | undefined;

function loadSysctl(): Sysctl | null {
  try {
    const koffi = createRequire(import.meta.url)('koffi') as typeof Koffi;
    return koffi.load('/usr/lib/libSystem.B.dylib').func(SYSCTL) as Sysctl;
  } catch {
    return null;
  }
}

/**
 * Asks the macOS kernel what one of this user's processes was started with. `ps` reads the same bytes,
 * but joins them with spaces, and then a word of a prompt cannot be told from a flag.
 */
export function procargsOf(pid: number): Procargs | undefined {
  if (sysctl === undefined) sysctl = loadSysctl();
  const name = [CTL_KERN, KERN_PROCARGS2, pid];
  const size: [number] = [0];
  if (sysctl?.(name, name.length, null, size, null, 0) !== 0) return undefined;
  // Older kernels give only zeros unless there is room to spare.
  size[0] += 8;
  const bytes = Buffer.alloc(size[0]);
  if (sysctl(name, name.length, bytes, size, null, 0) !== 0) return undefined;
  return parseProcargs(bytes.subarray(0, size[0]));
}

/** The bytes hold the number of arguments, the path, the arguments and the environment, with padding between. */
export function parseProcargs(bytes: Buffer): Procargs {
  const [path = '', ...rest] = bytes.toString('utf8', 4).split('\0');
  const words = afterPadding(rest);
  // An empty command is lost in the padding, and a variable would pass for it.
  const isNameless = /^\w+=/.test(words[0] ?? '');
  const args = isNameless ? [] : withoutPadding(words.splice(0, bytes.readInt32LE()));
  const entries = afterPadding(words);
  const end = entries.findIndex((entry) => !entry || KERNEL_ENTRY.test(entry));
  return { path, args, entries: entries.slice(0, end) };
}

function afterPadding(words: string[]): string[] {
  return words.slice(words.findIndex(Boolean));
}
