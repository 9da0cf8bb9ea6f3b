import type { Mode } from '../../contract/index.js';
import type { Offer } from './offers.js';

/** The protocol does not say what a mode permits, so only names that agents use alike are ranked. */
const KNOWN = [/^(plan|read.?only)$/i, /^default$/i, /^(accept|auto).?edits?$/i];
const BYPASS =
  /bypass|yolo|danger|full.?(access|auto)|unrestricted|skip.{0,5}permission|(approve|allow|accept)s?.?(all|every(thing)?)\b(?! (file )?edit)/i;
/** A known mode may say this of edits alone. An unknown one could mean every tool. */
const ASKS_NOTHING =
  /^auto(?![\w-])|auto\w*.?(approv|accept|allow)|without (asking|approval|confirm)|never asks?/i;

export function soundsLikeBypass(words: string): boolean {
  return BYPASS.test(words) || ASKS_NOTHING.test(words);
}

/** An unknown mode ranks so that entering it and leaving it for any but the strictest both raise. */
export function rankedModes({ options, current }: Offer): Mode[] {
  return options.map(({ name, label, about }) => {
    const known = KNOWN.findIndex((pattern) => pattern.test(name));
    const words = `${name} ${label} ${about}`;
    // The words about a strict mode may well speak of what it forbids.
    if (known < 0 ? soundsLikeBypass(words) : known > 0 && BYPASS.test(words))
      return { name, about, rank: KNOWN.length + 1, bypasses: true };
    return { name, about, rank: known >= 0 ? known : name === current ? 0.5 : KNOWN.length };
  });
}
