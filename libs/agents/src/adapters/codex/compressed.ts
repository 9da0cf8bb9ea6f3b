// Codex compresses old rollouts. Zstandard can only be read from its start, so a long one is unpacked
// into a temporary file that has no name, and which thus goes with the process.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, statSync, unlinkSync, writeFileSync, type Stats } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Decompress } from 'fzstd';
import QuickLRU from 'quick-lru';
import {
  bytesOfBuffer,
  bytesOfDescriptor,
  openFile,
  type Bytes,
} from '../../shared/jsonl/bytes.js';

const STEP_BYTES = 16 * 1024;
/** Listing a rollout unpacks only this much of it. */
const HEAD_BYTES = 512 * 1024;
/** A reader turns several pages, and a fork needs its base, so a few copies are kept for a while. */
const KEPT = { fewest: 2, most: 8, bytes: 128 * 1024 * 1024, ms: 60_000 };

const heads = new QuickLRU<string, Buffer>({ maxSize: 2 });
const copies = new Map<string, { path: string; bytes: Bytes; timer: NodeJS.Timeout }>();

export const isCompressed = (path: string): boolean => path.endsWith('.zst');

/** Opens the start of a rollout, at a cost that does not depend on its length. */
export function openHead(path: string): Bytes {
  const stat = statSync(path);
  const key = keyOf(path, stat);
  if (!heads.has(key)) heads.set(key, headOf(path));
  return bytesOfBuffer(heads.get(key)!, stat);
}

export function openCompressed(path: string): Bytes {
  for (const steps = opening(path); ;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Does the work of the next `openCompressed` without blocking the process. */
export async function unpackAhead(path: string): Promise<void> {
  for (const steps = opening(path); !steps.next().done;) await yieldToEventLoop();
}

/** Tells whether all of a rollout can be read without unpacking more than its head. */
export function isAtHand(path: string): boolean {
  return !isCompressed(path) || unpackedPaths().includes(path) || openHead(path).size < HEAD_BYTES;
}

export function unpackedPaths(): string[] {
  return Array.from(copies.values(), ({ path }) => path);
}

function keyOf(path: string, { ino, ctimeMs }: Stats): string {
  return `${path} ${ino} ${ctimeMs}`;
}

function* opening(path: string): Generator<void, Bytes> {
  const head = openHead(path);
  if (head.size < HEAD_BYTES) return head;
  const key = keyOf(path, head.stat);
  if (!copies.has(key)) keep(key, path, yield* copyOf(path));
  const { bytes, timer } = copies.get(key)!;
  timer.refresh();
  return { ...bytes, stat: head.stat, close: () => {} };
}

function* unpack(path: string, take: (data: Uint8Array) => void): Generator<void> {
  const packed = openFile(path);
  try {
    const stream = new Decompress(take);
    for (let from = 0; from < packed.size; from += STEP_BYTES) {
      const step = Buffer.allocUnsafe(STEP_BYTES);
      stream.push(step.subarray(0, packed.read(step, from)), from + STEP_BYTES >= packed.size);
      yield;
    }
  } finally {
    packed.close();
  }
}

function headOf(path: string): Buffer {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  let size = 0;
  const take = (data: Uint8Array): void => {
    size += Buffer.from(data).copy(head, size);
    // One step can hold any amount of repeated text, and only an error ends it early.
    if (size === HEAD_BYTES) throw new RangeError('The head is full.');
  };
  try {
    Array.from(unpack(path, take));
  } catch (error) {
    if (size < HEAD_BYTES) throw error;
  }
  return head.subarray(0, size);
}

function* copyOf(path: string): Generator<void, Bytes> {
  const temporary = join(tmpdir(), `agentmesh-${randomUUID()}`);
  const fd = openSync(temporary, 'wx+', 0o600);
  try {
    unlinkSync(temporary);
    yield* unpack(path, (data) => writeFileSync(fd, data));
    return bytesOfDescriptor(fd);
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

function keep(key: string, path: string, bytes: Bytes): void {
  release(key);
  copies.set(key, { path, bytes, timer: setTimeout(() => release(key), KEPT.ms).unref() });
  for (const oldest of copies.keys()) {
    const total = [...copies.values()].reduce((sum, copy) => sum + copy.bytes.size, 0);
    if (copies.size > (total > KEPT.bytes ? KEPT.fewest : KEPT.most)) release(oldest);
  }
}

function release(key: string): void {
  const copy = copies.get(key);
  if (!copy) return;
  copies.delete(key);
  clearTimeout(copy.timer);
  // A read that is under way may still use it, but none outlasts the present task.
  setImmediate(() => copy.bytes.close());
}
