/** The hub's store, its backups and its queue. */
export const STORE = {} as const;
