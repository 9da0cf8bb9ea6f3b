/** In the order that a digest shows them. */
export const DIGEST_SECTIONS = ['waiting', 'failed', 'finished', 'working'] as const;
