import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, statSync, type Dirent, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Document, editableText, isTable } from '#documents';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import type { Policy } from '../../core/policy/policy.js';

const MAX_MB = 16;

/** Reads the host's files for one call: each file once, and none that is excluded. */
export class Disk {
  /** Failures to read are keyed by their text, so that each is told once. */
  readonly problems = new Map<string, Phrase>();
  /** The digests of files and folders are cached here, by path. */
  readonly digests = new Map<string, string>();
  private readonly documents = new Map<string, Document | Refusal>();

  constructor(readonly policy: Pick<Policy, 'excludes'>) {}

  /** Links are followed. Gives nothing for what is missing or excluded. */
  stat(path: string): Stats | undefined {
    const stats = statIfExists(statSync, path);
    return stats && !this.policy.excludes(path) ? stats : undefined;
  }

  entries(folder: string): Dirent[] {
    if (!this.stat(folder)?.isDirectory()) return [];
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  bytes(path: string): Buffer | undefined {
    const stats = this.stat(path);
    if (!stats?.isFile()) return undefined;
    if (stats.size <= MAX_MB * 2 ** 20) return readFileSync(path);
    throw new Refusal('extension-file-too-large', { path: displayPath(path), mb: MAX_MB });
  }

  /** Gives an empty document for a file that is not there. */
  document(path: string): Document {
    if (!this.documents.has(path)) {
      try {
        const text = editableText(displayPath(path), this.bytes(path) ?? Buffer.of());
        this.documents.set(path, new Document(displayPath(path), text));
      } catch (error) {
        this.documents.set(path, Refusal.from(whyUnreadable(path, error)));
      }
    }
    const document = this.documents.get(path)!;
    if (document instanceof Refusal) throw document;
    return document;
  }

  /** A failure is noted, and spoils nothing else. */
  tryReading<Result>(path: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      const reason = whyUnreadable(path, error);
      this.problems.set(JSON.stringify(reason), reason);
      return undefined;
    }
  }
}

function whyUnreadable(path: string, error: unknown): Phrase {
  if (error instanceof Refusal) return error.reason;
  // Only the code is given, since a message may quote the file.
  const { code, name } = error as NodeJS.ErrnoException;
  return phrase('extension-unreadable', { path: displayPath(path), cause: code ?? name });
}

/** A link that leads nowhere counts as taken too. */
export function isTaken(path: string): boolean {
  return !!statIfExists(lstatSync, path);
}

function statIfExists(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    // Sandboxes leave empty files where an agent's folder would be.
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function displayPath(path: string): string {
  const home = join(homedir(), '/');
  return path.startsWith(home) ? `~/${path.slice(home.length)}` : path;
}

/** The digest is the same for values that differ only in the order of keys, in line ends or in whose home they name. */
export function digestOf(value: unknown): string {
  const tidy = (_: string, each: unknown): unknown => {
    if (typeof each === 'string') return each.replace(/^\ufeff|\r/g, '').replaceAll(homedir(), '~');
    if (typeof each === 'bigint') return String(each);
    return isTable(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each;
  };
  return createHash('sha256')
    .update(JSON.stringify([value], tidy))
    .digest('hex')
    .slice(0, 8);
}
