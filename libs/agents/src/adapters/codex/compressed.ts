// Codex compresses old rollouts. Zstandard can only be read from its start, so one is unpacked into
// a temporary file that has no name, and which thus goes with the process.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Decompress } from 'fzstd';
import { bytesOfDescriptor, openFile, type Bytes } from '../../shared/jsonl/bytes.js';

const STEP_BYTES = 32 * 1024;
/** A reader turns several pages, and so a few copies are kept for a while. */
const KEPT = { count: 8, ms: 60_000 };

const unpacked = new Map<string, Bytes>();

export const isCompressed = (path: string): boolean => path.endsWith('.zst');

export function openCompressed(path: string): Bytes {
  for (const steps = unpack(path); ;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Does the work of the next `openCompressed` without blocking the process. */
export async function unpackAhead(path: string): Promise<void> {
  for (const steps = unpack(path); !steps.next().done;) await yieldToEventLoop();
}

function* unpack(path: string): Generator<void, Bytes> {
  const packed = openFile(path);
  try {
    const { stat } = packed;
    const key = `${path} ${stat.ino} ${stat.ctimeMs}`;
    const copy = unpacked.get(key) ?? keep(key, yield* copyOf(packed));
    return { ...copy, stat, close: () => {} };
  } finally {
    packed.close();
  }
}

function* copyOf(packed: Bytes): Generator<void, Bytes> {
  const path = join(tmpdir(), `agentmesh-${randomUUID()}`);
  const fd = openSync(path, 'wx+', 0o600);
  try {
    unlinkSync(path);
    const stream = new Decompress((data) => writeFileSync(fd, data));
    for (let from = 0; from < packed.size; from += STEP_BYTES) {
      const step = Buffer.allocUnsafe(STEP_BYTES);
      stream.push(step.subarray(0, packed.read(step, from)), from + STEP_BYTES >= packed.size);
      yield;
    }
    return bytesOfDescriptor(fd);
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

function keep(key: string, copy: Bytes): Bytes {
  release(key);
  unpacked.set(key, copy);
  if (unpacked.size > KEPT.count) release(unpacked.keys().next().value!);
  setTimeout(() => release(key), KEPT.ms).unref();
  return copy;
}

function release(key: string): void {
  const copy = unpacked.get(key);
  unpacked.delete(key);
  // A read that is under way may still use it, but none outlasts the present task.
  if (copy) setImmediate(() => copy.close());
}
