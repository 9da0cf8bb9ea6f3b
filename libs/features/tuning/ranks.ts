import type { Choices } from './schemas.js';

/** From a mode that is not known, a switch to any but the strictest may raise it. */
export function mayRaise({ options, current }: Choices, name: string): boolean {
  const rankOf = (mode?: string): number | undefined =>
    options.find((each) => each.name === mode)?.rank;
  return (rankOf(name) ?? Infinity) > (rankOf(current) ?? 0);
}
