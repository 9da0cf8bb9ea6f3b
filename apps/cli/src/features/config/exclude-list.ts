import { resolve } from 'node:path';
import { EXCLUDED_PATH, Exclusions, matchOf, pathsIn, patternOf, valueFromText } from '#config';
import { phrase, Refusal, render } from '#phrases';
import { fold, type Phrase } from '#protocol';
import { ask } from '../../core/question.js';

export type ListChange = 'set' | 'add' | 'remove';

/** Gives what `host.exclude` is to become. */
export async function entriesAfter(
  verb: ListChange,
  before: string[],
  typed: string[],
): Promise<string[]> {
  const old = before.flatMap(pathsIn);
  const given = typed.flatMap((text) => pathsTyped(verb, text));
  if (verb === 'remove') {
    const entry = without(given, old)[0];
    if (entry) throw new Refusal('exclude-unknown', { entry });
    return without(old, given);
  }
  const added = without([...new Set(given)], old);
  const misspelt = added.map(matchOf).find(({ key }) => key === 'exclude-misspelt');
  if (misspelt) throw Refusal.from(misspelt);
  if (verb === 'add') return [...old, ...added];
  const dropped = droppedFrom(old, given);
  const isKept = given.length > 0 && dropped.length > 0 && (await wantsToKeep(dropped));
  return [...(isKept ? dropped : []), ...new Set(given)];
}

export function describeChange(before: string[], after: string[]): Phrase[] {
  const dropped = droppedFrom(before.flatMap(pathsIn), after);
  return [
    ...(after.length > 0 ? after.map(matchOf) : [phrase('excludes-nothing')]),
    ...dropped.map((entry) => phrase('exclude-dropped', { entry })),
  ];
}

function pathsTyped(verb: ListChange, text: string): string[] {
  if (EXCLUDED_PATH.test(text)) return pathsIn(text);
  if (verb !== 'set' && text.trim() && !/^[~$]/.test(text)) return [resolve(text)];
  const list = valueFromText('host.exclude', text);
  const isRight = Array.isArray(list) && list.every((each) => EXCLUDED_PATH.test(`${each}`));
  if (!isRight) throw new Refusal('exclude-not-a-path', { entry: text });
  return (list as string[]).flatMap(pathsIn);
}

function without(entries: string[], others: string[]): string[] {
  const patterns = new Set(others.map((each) => fold(patternOf(each))));
  return entries.filter((each) => !patterns.has(fold(patternOf(each))));
}

function droppedFrom(old: string[], entries: string[]): string[] {
  const exclusions = new Exclusions(entries);
  return old.filter((each) => !exclusions.covers(patternOf(each)));
}

/** What the hub has once been told cannot be taken back. A script is not asked, and gets what it said. */
async function wantsToKeep(dropped: string[]): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const question = render('en', phrase('exclude-keep', { entries: dropped.join(', ') }));
  return !/^(no?|否|不)$/.test(fold((await ask(`${question} [Y/n] `)) ?? '').trim());
}
