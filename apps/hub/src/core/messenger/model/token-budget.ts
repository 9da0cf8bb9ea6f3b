/**
 * The estimate errs high for current tokenizers: ordinary words are cheap, common Chinese costs
 * a token or so a character, and anything odd can cost a token for each of its bytes.
 */
const PIECE = / ?[A-Za-z][a-z]{0,15}|\d{1,3}|[^]/gu;

function costOf(piece: string): number {
  const isGibberish = piece.length > 12 || /[^aeiouy ]{4}/.test(piece);
  if (/^ ?[A-Za-z]/.test(piece))
    return isGibberish ? piece.length * 0.7 : piece.length > 5 ? 1.5 : 1;
  if (/^[\x00-\x7f]/.test(piece)) return 1;
  return /^[\u4e00-\u9fff\u3000-\u303f\uff00-\uff20]/.test(piece) ? 2 : Buffer.byteLength(piece);
}

export function tokensIn(text: string): number {
  return (text.match(PIECE) ?? []).reduce((sum, piece) => sum + costOf(piece), 0);
}

/** It gives as much of the start as fits. */
export function within(text: string, tokens: number): string {
  let left = tokens;
  const pieces = text.slice(0, tokens * 10).match(PIECE) ?? [];
  const start = pieces.filter((piece) => (left -= costOf(piece)) >= 0).join('');
  return start.length < text.length ? `${start}…` : start;
}
