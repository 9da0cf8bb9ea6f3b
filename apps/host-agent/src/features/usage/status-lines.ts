// Reads the copies that the hook keeps of what agents give their status lines, in AGENT/SESSION.KIND.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { adapters, type StatusLine } from '#agents';
import type { Database } from '#sqlite';

export interface StatusReport extends ReturnType<StatusLine['read']> {
  readonly agent: string;
  readonly localId: string;
}

interface Copy {
  readonly agent: string;
  readonly statusLine: StatusLine;
  readonly path: string;
  readonly localId: string;
  readonly writtenAt: number;
}

const KEPT_MS = 8 * 86_400_000;

/** Gives the newest first, and nothing of a session that is excluded or has had no response. */
export function statusReportsIn(folder: string, index: Database): StatusReport[] {
  return recentCopiesIn(folder).flatMap(({ agent, statusLine, path, localId, writtenAt }) => {
    const { respondedAt } = index.get<{ respondedAt?: number }>(
      `SELECT max(responded_at) AS respondedAt FROM logs
       WHERE local_id = ? AND NOT is_subagent AND NOT is_withheld`,
      localId,
    )!;
    if (!respondedAt) return [];
    try {
      const input = JSON.parse(readFileSync(path, 'utf8')) as object;
      // An idle session draws its status line again with the figures of its last response.
      return { agent, localId, ...statusLine.read(input, Math.min(respondedAt, writtenAt)) };
    } catch {
      // It is still being written, or has a shape that is not known.
      return [];
    }
  });
}

/** Removes the copies that are too old to say anything. */
export function recentCopiesIn(folder: string): Copy[] {
  const copies: Copy[] = [];
  for (const { name: agent, hooks } of adapters) {
    if (!hooks?.statusLine || !existsSync(join(folder, agent))) continue;
    for (const name of readdirSync(join(folder, agent))) {
      const [path, localId] = [join(folder, agent, name), name.split('.')[0]!];
      const stat = statSync(path, { throwIfNoEntry: false });
      if (!stat?.isFile()) continue;
      const writtenAt = Math.round(stat.mtimeMs);
      if (writtenAt < Date.now() - KEPT_MS) rmSync(path, { force: true });
      else copies.push({ agent, statusLine: hooks.statusLine, path, localId, writtenAt });
    }
  }
  return copies.sort((a, b) => b.writtenAt - a.writtenAt);
}
