import fc from 'fast-check';

/** The same cases on every run. A failure prints the smallest one, and how to replay it. */
export const SEEDED = { seed: 2027, numRuns: 500 };

/** Text made mostly of these pieces, since random letters alone would never meet a parser's rules. */
export function textOf(...pieces: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces, ' ', '\n'), weight: 5 },
    { arbitrary: fc.string({ unit: 'binary', maxLength: 3 }), weight: 1 },
  );
  return fc.array(piece, { maxLength: 12 }).map((parts) => parts.join(''));
}
