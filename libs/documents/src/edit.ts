export type Key = string | number;
export type Table = Record<string, unknown>;

/** Without a value, what is there is deleted. An index with a value inserts it; -1 appends. */
export interface Edit {
  readonly at: readonly Key[];
  readonly value?: unknown;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && !!value && !Array.isArray(value) && !(value instanceof Date);
}
