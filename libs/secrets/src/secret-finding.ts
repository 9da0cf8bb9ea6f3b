/** A finding says where a secret is in a text. It never spans two lines. */
export interface Finding {
  /** What gives the secret away, such as its name or its prefix, starts here. */
  readonly lead: number;
  readonly from: number;
  readonly to: number;
  /** A `random` one has nothing but its looks against it, and may be any encoded data. */
  readonly by: 'prefix' | 'place' | 'name' | 'random';
  readonly name?: string;
}
