// Older versions of Gemini CLI keep a chat as one JSON document, in a folder named by a hash.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import QuickLRU from 'quick-lru';
import { LIMITS } from '#protocol';
import { bytesOfBuffer, openFile, type Bytes } from '../../shared/jsonl/bytes.js';

const ABSOLUTE_PATH = /(?<=["`]|\s|\\n)\/[^"`\\]{1,500}/g;
const HASH = /^[\da-f]{64}$/;
/** A chat names its directory early, if at all. */
const SEARCHED_BYTES = 1024 * 1024;
const MOST_PATHS = 2000;

/** One chat is often opened several times in a row. */
const converted = new QuickLRU<string, { stamp: string; lines: Buffer }>({ maxSize: 1 });

export const isWholeChat = (path: string): boolean => path.endsWith('.json');

/** Gives the document as the lines that a newer version would write for it. */
export function openWholeChat(path: string): Bytes {
  const stat = statSync(path);
  if (stat.size > LIMITS.transcriptLineBytes)
    throw new Error(`${path} is one record of over 32 MB, which is too large to read.`);
  const [stamp, known] = [`${stat.size} ${stat.ctimeMs}`, converted.get(path)];
  // The file is written anew for each message, so it may be found half written.
  const lines =
    known?.stamp === stamp ? known.lines : (linesIn(path) ?? known?.lines ?? Buffer.alloc(0));
  converted.set(path, { stamp, lines });
  return bytesOfBuffer(lines, stat);
}

/** Finds the directory with that hash among those that Gemini knows, and those that the chat names. */
export function directoryByHash(hash: string, chat: string, home: string): string | undefined {
  if (!HASH.test(hash)) return undefined;
  const tried = new Set<string>();
  for (const source of [join(home, 'projects.json'), join(home, 'trustedFolders.json'), chat]) {
    const text = existsSync(source) ? startOf(source) : '';
    const most = tried.size + MOST_PATHS;
    for (const [found] of text.matchAll(ABSOLUTE_PATH)) {
      for (let path of [found, found.split(' ', 1)[0]!])
        for (; !tried.has(path); path = dirname(path)) {
          if (createHash('sha256').update(path).digest('hex') === hash) return path;
          tried.add(path);
        }
      if (tried.size > most) break;
    }
  }
  return undefined;
}

function startOf(path: string): string {
  const file = openFile(path);
  try {
    const start = Buffer.allocUnsafe(Math.min(file.size, SEARCHED_BYTES));
    return start.toString('utf8', 0, file.read(start, 0));
  } finally {
    file.close();
  }
}

function linesIn(path: string): Buffer | undefined {
  const text = readFileSync(path, 'utf8').trim();
  try {
    const { sessionId, kind, summary, messages } = JSON.parse(text) as Record<string, unknown>;
    // The summary comes last, so that the offsets of the messages do not depend on it.
    const records = [
      { sessionId, kind },
      ...(messages as unknown[]),
      ...(summary ? [{ $set: { summary } }] : []),
    ];
    return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  } catch {
    return undefined;
  }
}
