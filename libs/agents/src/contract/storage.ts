export type Environment = Readonly<Record<string, string | undefined>>;

/** An agent keeps its sessions in one place, which variables in its environment can move. */
export interface Storage {
  /** Two environments that give the same path have the same sessions. */
  readonly path: string;
  /** Holds each variable that has a say in that, with no value if it is not set. */
  readonly variables: Environment;
}
