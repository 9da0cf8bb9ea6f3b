/** Each part that can be a service is run by this subcommand. */
export const PARTS = { up: ['up'], hub: ['hub'], host: ['host'], im: ['im', 'start'] } as const;
export type Part = keyof typeof PARTS;
