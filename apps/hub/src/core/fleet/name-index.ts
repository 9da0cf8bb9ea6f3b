import { fold, type Session } from '#protocol';
import { isOneWord, wordFor } from '#wording';
import { namesOf } from './session-reference.js';

/** Knows which sessions of one host share a name, at a cost that does not grow with their number. */
export class NameIndex {
  /** A key stands for a name among all sessions or among the live ones, or for a live one's label. */
  private readonly holders = new Map<string, Set<string>>();

  /** Takes a session as it was and as it is, and gives the others whose need of an id may have changed. */
  note(localId: string, former: Session | undefined, session: Session | undefined): string[] {
    const [before, now] = [former ? keysOf(former) : [], session ? keysOf(session) : []];
    const affected: string[] = [];
    for (const key of before.filter((each) => !now.includes(each))) {
      const others = this.holders.get(key)!;
      others.delete(localId);
      if (others.size === 1) affected.push(...others);
      if (others.size === 0) this.holders.delete(key);
    }
    for (const key of now.filter((each) => !before.includes(each))) {
      const others = this.holders.get(key) ?? new Set<string>();
      if (others.size === 1) affected.push(...others);
      this.holders.set(key, others.add(localId));
    }
    return affected;
  }

  /** A name leads to an ended session only if no other has it, and to a live one if no other live one does. */
  needOf(session: Session): Session['needsId'] {
    const word = fold(wordFor(session));
    const isShared = (key: string): boolean => (this.holders.get(key)?.size ?? 0) > 1;
    if (session.status === 'ended') return isShared(`any ${word}`) ? 'always' : undefined;
    if (isShared(labelKey(session.agent, word))) return 'always';
    return isShared(`live ${word}`) ? 'to-type' : undefined;
  }

  hasLive(agent: string, word: string): boolean {
    return this.holders.has(labelKey(agent, word));
  }
}

function keysOf(session: Session): string[] {
  // A longer name begins no label, and most sessions have one of their own, which would fill the memory.
  const names = [...new Set(namesOf(session))].filter(isOneWord);
  const keys = names.map((name) => `any ${name}`);
  if (session.status === 'ended') return keys;
  const label = labelKey(session.agent, wordFor(session));
  return [...keys, ...names.map((name) => `live ${name}`), label];
}

function labelKey(agent: string, word: string): string {
  return `label ${agent} ${fold(word)}`;
}
