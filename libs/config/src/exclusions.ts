import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { phrase } from '#phrases';
import { fold, type Phrase } from '#protocol';
import { expandHome } from './home.js';
import { isWithin, realPath } from './paths.js';

/** Quotes count, since the TOML parser reads `["/a"，"/b"]` as one string with two of them inside. */
const BETWEEN_PATHS = /[\s,，、;；:："'“”]+(?=\/|[~～][/／])/;
const WILDCARD = /[*?]/;
const MOST_NAMED = 5;
const MOST_TYPOS = 2;

/**
 * This is what `host.exclude` means on this disk at one moment. Where an entry can be read in two
 * ways, it excludes both: letter case and width do not count, and links are followed.
 */
export class Exclusions {
  /** The entries name or match these, both as written and with links followed. */
  readonly folders: string[];
  private readonly isEmpty: boolean;
  private readonly matcher: RegExp;

  constructor(entries: readonly string[]) {
    this.isEmpty = entries.length === 0;
    const patterns = entries.flatMap(pathsIn).map(patternOf);
    const named = patterns.filter((each) => !WILDCARD.test(each));
    this.folders = [...new Set([...named, ...patterns.flatMap(found)].flatMap(spellings))];
    // These also cover a directory that is gone, and whose transcripts are not.
    const written = [...patterns, ...entries.map(patternOf)].flatMap(spellings);
    const direct = matcherFor(written);
    const linked = this.folders.filter((folder) => !direct.test(fold(folder)));
    this.matcher = matcherFor([...written, ...linked]);
  }

  coversSameAs(other: Exclusions): boolean {
    return this.matcher.source === other.matcher.source;
  }

  covers(path: string): boolean {
    return !this.isEmpty && spellings(path).some((form) => this.matcher.test(fold(form)));
  }

  /** Gives the excluded directories that exist in or beneath this one. */
  within(directory: string): string[] {
    const real = realPath(directory);
    return this.folders.filter((folder) => isWithin(folder, real) && existsSync(folder));
  }
}

/** People join several paths in one entry with spaces or commas, which a name may also have. */
export function pathsIn(entry: string): string[] {
  if (existsSync(expandHome(entry))) return [entry];
  return entry.replace(/[\s,，、;；。"'”]+$/, '').split(BETWEEN_PATHS);
}

/** All the ways to write a path get one spelling: absolute, and with its wildcards in ASCII. */
export function patternOf(path: string): string {
  if (existsSync(expandHome(path))) return resolve(expandHome(path));
  const plain = path.replace(/^～|[／＊]/g, fold).replaceAll('\\ ', ' ');
  // Nobody can list a whole disk every few seconds, so `**` excludes all that it could reach.
  return resolve(expandHome(plain.replace(/\/\*\*(\/.*)?$/s, '/')));
}

/** Says what one path of `host.exclude` matches now. */
export function matchOf(entry: string): Phrase {
  const pattern = patternOf(entry);
  const folders = found(pattern);
  if (folders.length > 0) {
    const more = folders.length > MOST_NAMED ? [`… (${folders.length})`] : [];
    const named = [...folders.slice(0, MOST_NAMED), ...more];
    return phrase('exclude-matches', { entry, folders: named.join(', ') });
  }
  const nearest = nearestTo(pattern);
  return nearest
    ? phrase('exclude-misspelt', { entry, nearest })
    : phrase('exclude-matches-nothing', { entry });
}

function found(pattern: string): string[] {
  if (pattern === dirname(pattern)) return [pattern];
  const name = basename(pattern);
  const matcher = new RegExp(`^${sourceFor(name)}$`, 'u');
  return found(dirname(pattern)).flatMap((parent) =>
    !WILDCARD.test(name) && isThere(join(parent, name))
      ? join(parent, name)
      : namesIn(parent).flatMap((each) => (matcher.test(fold(each)) ? join(parent, each) : [])),
  );
}

/** Corrects the pattern's first missing name, if it then matches something. */
function nearestTo(pattern: string): string | undefined {
  let missing = pattern;
  while (found(dirname(missing)).length === 0) missing = dirname(missing);
  const [parent, name] = [dirname(missing), basename(missing)];
  const others = namesIn(parent);
  if (others.length === 0) return undefined;
  const other = closest(name, others);
  const corrected = join(parent, other, pattern.slice(missing.length));
  const isNear = distance(name, other) <= Math.min(MOST_TYPOS, name.length / 2);
  return isNear && found(corrected).length > 0 ? corrected : undefined;
}

function matcherFor(patterns: string[]): RegExp {
  return new RegExp(`^(?:${[...new Set(patterns)].map(sourceFor).join('|')})(?:/|$)`, 'u');
}

/** Only `*` and `?` are special. Brackets and braces are common in the names of folders. */
function sourceFor(pattern: string): string {
  return fold(pattern)
    .replace(/\/$/, '')
    .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
    .replace(/\*+/g, '[^/]*')
    .replaceAll('?', '[^/]');
}

function spellings(path: string): string[] {
  return [resolve(path), realPath(resolve(path))];
}

/** A link counts even while what it leads to is away, as a disk that is not mounted is. */
function isThere(path: string): boolean {
  try {
    return !!lstatSync(path);
  } catch {
    return false;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
