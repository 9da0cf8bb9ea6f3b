import { HARMLESS_FLAG } from './scripts.js';
import { callsIn, type Call } from './words.js';

const TRACED = /^(\++|-*>) /;

/** Finds what was run in the end, in the output of a shell that traced a call with the harmless flag. */
export function tracedCall(lines: string[]): Call | undefined {
  const traced = lines.filter((line) => TRACED.test(line)).map((line) => line.replace(TRACED, ''));
  const at = traced.findLastIndex((line) => line.split(' ').includes(HARMLESS_FLAG));
  if (at < 0) return undefined;
  const call = callsIn(traced[at]!)[0]!;
  let { variables } = call;
  // bash traces each variable of a command on a line of its own, before it.
  for (const line of traced.slice(0, at).reverse()) {
    const earlier = callsIn(line.replace(/^set -[lg]?x[lg]? (\w+) /, '$1='))[0]!;
    if (earlier.words.length > 0) break;
    variables = { ...earlier.variables, ...variables };
  }
  return { words: call.words.filter((word) => word !== HARMLESS_FLAG), variables };
}
