/** Each part that can be a service, and the subcommand that runs it. */
export const PARTS = { up: ['up'], hub: ['hub'], host: ['host'], im: ['im', 'start'] } as const;
export type Part = keyof typeof PARTS;
