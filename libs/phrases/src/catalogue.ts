import * as features from '#registry/phrases';
import * as core from './core/index.js';
import type { PhraseTable, Translation } from './translation.js';

type Tables = (typeof core)[keyof typeof core] | (typeof features)[keyof typeof features];
type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

export type Catalogue = Merged<Tables>;
/** Keys are stored and sent over the wire, so a key is never renamed. */
export type PhraseKey = keyof Catalogue;

export const PHRASE_TABLES: PhraseTable[] = [...Object.values(core), ...Object.values(features)];

const ALL = Object.assign(Object.create(null), ...PHRASE_TABLES) as PhraseTable;

/** A host of a later version may send a key that this one does not know. */
export function translationOf(key: string): Translation | undefined {
  return ALL[key];
}
