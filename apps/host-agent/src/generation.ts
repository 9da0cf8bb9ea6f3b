import { readState, writeState, type Home } from '#config';

/** The count that this host raises together with its hub, so that a copy of its files falls behind. */
export class Generation {
  current: number;
  private readonly path: string;

  constructor(home: Home) {
    this.path = home.host('generation.json');
    this.current = readState<{ generation: number }>(this.path)?.generation ?? 0;
  }

  /** The count is on disk before the hub hears of it, or a crash would make this host look like a copy. */
  async keep(generation: number): Promise<void> {
    if (generation <= this.current) return;
    await writeState(this.path, { generation });
    this.current = generation;
  }
}
