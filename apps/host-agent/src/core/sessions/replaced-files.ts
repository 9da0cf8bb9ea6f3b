import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { structuredPatch } from 'diff';
import QuickLRU from 'quick-lru';
import type { OpenRequest } from '#agents';
import { expandHome, realPath } from '#config';
import { LIMITS, type LocalRequest } from '#protocol';
import { isSecretFile } from '../policy/secret-files.js';

/** Comparing costs the square of this. Texts that differ more are shown as all removed and all added. */
const MAX_EDITS = 500;

/** A waiting worker's request is read again at each sweep. */
const compared = new QuickLRU<string, { content: string; diff?: string }>({ maxSize: 20 });

/**
 * An agent gives a whole file's new text, and nothing of what is there now. This adds what would be
 * lost; a file that is excluded, there to hold secrets, too large or not text is only named.
 */
export function withReplacedFiles(
  { request, writes = [] }: OpenRequest,
  cwd: string,
  isExcluded: (path: string) => boolean,
): LocalRequest {
  let { detail } = request;
  const replaces = writes.flatMap(({ path, content, shown }) => {
    const file = resolve(cwd, expandHome(path));
    const version = versionOf(file);
    if (!version) return [];
    const isWithheld = isExcluded(file) || [file, realPath(file)].some(isSecretFile);
    const diff = isWithheld ? undefined : cachedDiff(file, version, content);
    const changed =
      shown && detail.includes(shown)
        ? detail.replace(shown, () => `${path}\n${diff}`)
        : `${detail}\n\n${path}\n${diff}`;
    const isShown = diff !== undefined && changed.length < LIMITS.requestChars;
    if (isShown) detail = changed;
    return [{ path, isShown }];
  });
  return replaces.length > 0 ? { ...request, detail, replaces } : request;
}

function versionOf(file: string): string | undefined {
  try {
    const { size, ctimeMs } = statSync(file);
    return `${size} ${ctimeMs}`;
  } catch {
    // The worker has the same rights, so it cannot replace what cannot be reached.
    return undefined;
  }
}

function cachedDiff(file: string, version: string, content: string): string | undefined {
  const key = `${version} ${file}`;
  if (compared.get(key)?.content !== content) {
    const present = textIn(file);
    compared.set(key, {
      content,
      diff: present === undefined ? undefined : diffOf(present, content),
    });
  }
  return compared.get(key)!.diff;
}

function textIn(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > LIMITS.requestChars * 4) return undefined;
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
    return text.includes('\0') ? undefined : text;
  } catch {
    // The request then says that the file cannot be shown.
    return undefined;
  }
}

function diffOf(before: string, after: string): string {
  const options = { context: 3, maxEditLength: MAX_EDITS };
  const patch = structuredPatch('', '', before, after, '', '', options);
  if (!patch) return `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}`;
  return patch.hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.filter((line) => !line.startsWith('\\')),
    ])
    .join('\n');
}
