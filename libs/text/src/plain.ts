// These make the text of people and workers safe to show, to cut and to type.
import { secretForms } from '#secrets';

/** These move a cursor, start an escape sequence or reorder what is displayed. */
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const COLOUR = /\x1b\[[\d;]*m/g;
const LINE_BREAK = /\r\n?|[\v\f\x85\u2028\u2029]/g;
/** Format characters show as nothing, so they could hide words from whoever confirms. Joiners stay. */
const INVISIBLE = /(?![\u200c\u200d])\p{Cf}/gu;
/** A secret is looked for this far on each side of a cut. */
const SECRET_REACH = 300;
/** A long word may be a key that only the rule set knows. */
const LONG_WORD = /\\?\w{24,}/g;
/** What follows a secret may be what tells it, as the host does in an address. */
const SEQUEL_CHARS = 6;

/** The result has nothing that a terminal or a chat would act on. */
export function inert(text: string): string {
  return text.replace(COLOUR, '').replace(LINE_BREAK, '\n').replace(CONTROL, '');
}

export function oneLine(text: string): string {
  return inert(text).replace(/\s+/g, ' ').trim();
}

/** Nothing in the result can act as a key, and all of it can be seen. */
export function typeable(text: string): string {
  return inert(text.toWellFormed()).replace(INVISIBLE, '').replaceAll('\t', '    ').trim();
}

/** A copy that a terminal has wrapped or an agent has tidied gives the same result. */
export function visibleLetters(text: string): string {
  return text.normalize('NFC').replace(/[\s\p{Cf}\p{M}\p{Emoji_Modifier}]/gu, '');
}

/**
 * The result has up to `chars` from `from`. It never ends inside a character, an escape or a
 * secret, or between a secret and its name, since each part would then escape masking.
 */
export function stretch(text: string, from: number, chars: number): string {
  const end = from + chars;
  if (end >= text.length) return text.slice(from);
  const start = Math.max(from, end - SECRET_REACH);
  const around = text.slice(start, end + SECRET_REACH);
  const words = Array.from(around.matchAll(LONG_WORD), ({ 0: word, index }) => ({
    lead: index,
    to: index + word.length,
  }));
  const leads = [...secretForms(around), ...words]
    .filter(({ lead, to }) => lead > 0 && start + lead < end && start + to + SEQUEL_CHARS > end)
    .map(({ lead }) => start + lead);
  const isSplit = /[\ud800-\udbff\\]/.test(text.charAt(end - 1));
  return text.slice(from, Math.min(end + (isSplit ? 1 : 0), ...leads));
}

/** The start is copied, since a mere slice would keep the whole text in memory. */
export function clip(text: string, chars: number): string {
  return structuredClone(stretch(text, 0, chars));
}

/** The start of the text is put on one line, which ends in … if there is more. */
export function snippet(text: string, chars = 200): string {
  const line = oneLine(stretch(text, 0, chars * 4));
  const start = clip(line, chars);
  return start.length < line.length || text.length > chars * 4 ? `${start.trimEnd()}…` : start;
}
