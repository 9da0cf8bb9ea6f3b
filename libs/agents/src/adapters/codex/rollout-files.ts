// A rewind or a fork starts a new rollout, whose header says how much of an earlier one comes first.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import QuickLRU from 'quick-lru';
import { joinBytes, openFile, type Bytes } from '../../shared/jsonl/bytes.js';
import { entriesOf } from '../../shared/jsonl/jsonl-archive.js';
import { firstRecord, stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { isCompressed, openCompressed, openHead, unpackAhead } from './compressed.js';

export const ROLLOUT_NAME = /^rollout-.*\.jsonl(?:\.zst)?$/;
export const [SESSIONS, ARCHIVED] = ['sessions', 'archived_sessions'];

interface Meta {
  id?: unknown;
  cwd?: unknown;
  session_id?: unknown;
  parent_thread_id?: unknown;
  source?: { subagent?: { thread_spawn?: { parent_thread_id?: unknown } }; internal?: unknown };
  history_base?: { thread_id?: unknown; end_byte_offset?: unknown };
}

export interface Header {
  readonly id?: string;
  readonly cwd?: string;
  readonly isSubagent: boolean;
  /** A subagent works for this thread. */
  readonly parent?: string;
  /** Despite its name in the file, this id is a rollout's, and ends that one's file name. */
  readonly base: { id?: string; length: number };
}

const ROOT = /^(.*)\/(?:archived_sessions|sessions(?:\/[^/]+){3})\/[^/]+$/;
/** The key is a root and a rollout's id. One that was not found is not looked for at every read. */
const places = new QuickLRU<string, string>({ maxSize: 1000 });
const missing = new QuickLRU<string, true>({ maxSize: 1000, maxAge: 10_000 });

export function headerOf(path: string): Header {
  const record = firstRecord<Meta & { payload?: Meta }>(path, openStart);
  // The earliest versions wrote records with no envelope.
  const meta = record?.payload ?? record ?? {};
  const { id, source, history_base: base } = meta;
  const isSubagent = !!(source?.subagent ?? source?.internal);
  const parents = [
    meta.session_id,
    meta.parent_thread_id,
    source?.subagent?.thread_spawn?.parent_thread_id,
  ];
  return {
    id: stringIn(id),
    cwd: stringIn(meta.cwd),
    isSubagent,
    parent: isSubagent ? stringIn(parents.find((each) => each && each !== id)) : undefined,
    base: { id: stringIn(base?.thread_id), length: countIn(base?.end_byte_offset) },
  };
}

/** A rewind adds its own id, which begins with the time, to the name of its thread's first rollout. */
export function generationOf(path: string): string {
  return /_([\da-f-]{36})\.jsonl(\.zst)?$/.exec(path)?.[1] ?? '';
}

/** Returns the files of a thread's history, newest first, each with the length that is kept of it. */
export function lineageOf(path: string): { path: string; length?: number }[] {
  const lineage: ReturnType<typeof lineageOf> = [{ path }];
  for (;;) {
    const { id, length } = headerOf(lineage.at(-1)!.path).base;
    const base = id && findRollout(path, id);
    if (!base || lineage.some((each) => each.path === base)) return lineage;
    lineage.push({ path: base, length });
  }
}

/** Opens a rollout with the history that it continues, as Codex shows it. */
export function openRollout(path: string): Bytes {
  return openLineage(lineageOf(path));
}

export async function prepareRollout(path: string): Promise<void> {
  for (const each of lineageOf(path)) if (isCompressed(each.path)) await unpackAhead(each.path);
}

/** Opens at least the first records of one file. */
export function openStart(path: string): Bytes {
  return isCompressed(path) ? openHead(path) : openFile(path);
}

function openLineage([first, ...earlier]: ReturnType<typeof lineageOf>): Bytes {
  const own = openAlone(first!.path);
  if (earlier.length === 0) return own;
  try {
    const base = openLineage(earlier);
    return joinBytes(base, Math.min(base.size, (base.inherited ?? 0) + earlier[0]!.length!), own);
  } catch (error) {
    own.close();
    throw error;
  }
}

function openAlone(path: string): Bytes {
  return isCompressed(path) ? openCompressed(path) : openFile(path);
}

function findRollout(heir: string, id: string): string | undefined {
  const root = ROOT.exec(heir)?.[1];
  const key = `${root} ${id}`;
  if (!root || missing.has(key)) return undefined;
  const known = places.get(key);
  if (known && existsSync(known)) return known;
  for (const folder of foldersNear(heir, root)) {
    const found = entriesOf(folder).find(
      ({ name }) => ROLLOUT_NAME.test(name) && name.includes(`${id}.jsonl`),
    );
    if (found) return places.set(key, join(folder, found.name)).get(key);
  }
  missing.set(key, true);
  return undefined;
}

/** Most threads are rewound or forked on the day that they began, or soon after. */
function* foldersNear(heir: string, root: string): Generator<string> {
  yield join(heir, '..');
  const beneath = (folder: string): string[] =>
    entriesOf(folder).map(({ name }) => join(folder, name));
  const days = beneath(join(root, SESSIONS)).flatMap(beneath).flatMap(beneath).sort().reverse();
  yield* days.filter((day) => day < heir);
  yield join(root, ARCHIVED);
  yield* days.filter((day) => day > heir);
}
