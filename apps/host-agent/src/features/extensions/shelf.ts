import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { readState } from '#config';
import type { Edit } from '#documents';
import type { LocalExtension } from '#features/extensions';
import { isTaken } from './disk.js';
import type { Undo } from './undo.js';

/** An extension is shelved when it is removed, or disabled without a switch. */
export interface Shelved {
  readonly id: string;
  readonly listed: LocalExtension;
  readonly identity?: string;
  /** Those that were set aside together come back together. */
  readonly batch: number;
  /** This is where it was, or the file that had it. */
  readonly path: string;
  /** This edit puts an entry back. It is absent for a file or a folder, which is kept whole under the id. */
  readonly entry?: Edit;
  readonly undo?: Undo;
  /** Its switch was off when it was removed. */
  readonly wasOff?: boolean;
}

interface Contents {
  /** The newest item comes first. */
  items: Shelved[];
  /** This holds what each switch was set to before agentmesh turned it off. */
  replaced: Record<string, unknown>;
  /** This says, for each file, how to take back its latest edits, newest first. */
  undos: Record<string, Undo[]>;
}

/** Keeps what has been set aside on this host, secrets and all. Changes count only once it is saved. */
export class Shelf implements Contents {
  items: Contents['items'];
  readonly replaced: Contents['replaced'];
  readonly undos: Contents['undos'];

  constructor(private readonly folder: string) {
    const { items = [], replaced = {}, undos = {} } = readState<Contents>(this.index) ?? {};
    [this.items, this.replaced, this.undos] = [items, replaced, undos];
  }

  /** A crash may have left a record of a file that never arrived, or that has gone back. */
  of(agent: string, project: string | undefined): Shelved[] {
    return this.items.filter(
      ({ id, listed, entry }) =>
        listed.agent === agent &&
        listed.project === project &&
        (entry || isTaken(this.placeOf(id))),
    );
  }

  placeOf(id: string): string {
    return join(this.folder, id);
  }

  /** Hashes under a key that stays here, so that the hash cannot be used to test guesses at a secret. */
  hash(value: unknown): string {
    const path = join(this.folder, 'key');
    if (!existsSync(path)) this.write(path, randomBytes(32));
    return createHmac('sha256', readFileSync(path)).update(JSON.stringify(value)).digest('hex');
  }

  save(items = this.items): void {
    const { replaced, undos } = this;
    this.write(this.index, `${JSON.stringify({ items, replaced, undos }, null, 2)}\n`);
  }

  private get index(): string {
    return join(this.folder, 'shelf.json');
  }

  private write(path: string, content: string | Buffer): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(path, content, { mode: 0o600 });
  }
}
