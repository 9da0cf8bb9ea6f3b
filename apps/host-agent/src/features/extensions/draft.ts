import { existsSync, realpathSync } from 'node:fs';
import { Document, type Edit } from '#documents';
import type { PortableSkill } from '#features/extensions';
import { Refusal } from '#phrases';
import type { FileChange } from '#protocol';
import { isTaken, displayPath, type Disk } from './disk.js';
import { maskedDiff, escapeInvisible, type Subject } from './masked-diff.js';
import type { Shelf, Shelved } from './shelf.js';
import { stampOf, treeOf } from './tree.js';
import { earlierText, undoOf, type Undo } from './undo.js';
import { assertWritable, move, writeSkill, writeText } from './writing.js';

/** An effect is one thing to do to the disk, with what is shown of it. */
interface Effect extends Omit<FileChange, 'hash'> {
  /** This holds everything that the effect depends on or produces. */
  readonly pinned: unknown;
  readonly apply?: () => void;
}

const UNDOS_KEPT = 16;
const FILES_NAMED = 50;

/** A draft is a change that is worked out in memory. Planning shows one; carrying out makes it again, and commits it. */
export class Draft {
  /** Besides each file's latest undos, these may lead back to an earlier text. */
  readonly hints: Undo[] = [];
  private readonly edited = new Map<string, { document: Document; subjects: Subject[] }>();
  private readonly moves: Effect[] = [];
  private readonly shelvedBefore: Shelved[];

  constructor(
    readonly disk: Disk,
    readonly shelf: Shelf,
  ) {
    this.shelvedBefore = [...shelf.items];
  }

  document(file: string): Document {
    return this.edited.get(file)?.document ?? this.disk.document(file);
  }

  edit(file: string, edit: Edit, isPublic = false): void {
    this.assertAllowed(file);
    const before = this.document(file);
    const isInsertion = typeof edit.at.at(-1) === 'number' && edit.value !== undefined;
    const subjects = [
      ...(this.edited.get(file)?.subjects ?? []),
      ...(isInsertion ? [] : [{ at: edit.at, value: before.get(edit.at) }]),
      { at: edit.at, value: edit.value, isPublic },
    ];
    this.edited.set(file, { document: before.edited(edit), subjects });
  }

  /** Gives an edited file as it will be written, which may be an earlier text that means the same. */
  finalDocument(file: string): Document | undefined {
    const edited = this.edited.get(file);
    if (edited) edited.document = new Document(edited.document.path, this.textFor(file) ?? '');
    return edited?.document;
  }

  /** Moves an extension between its place and the shelf. A link is moved, and not what it leads to. */
  move(effect: 'set-aside' | 'bring-back', path: string, id: string): void {
    const kept = this.shelf.placeOf(id);
    const [from, to] = effect === 'set-aside' ? [path, kept] : [kept, path];
    if (effect === 'bring-back') this.assertFree(path);
    const { files = [], leftOut = [] } = existsSync(from) ? treeOf(this.disk, from) : {};
    const names = [...files.map(({ name }) => name), ...leftOut];
    const lines = names.slice(0, FILES_NAMED).map((name) => (from === path ? '-' : '+') + name);
    this.moves.push({
      path: displayPath(path),
      effect,
      diff: escapeInvisible([...lines, ...(names.length > FILES_NAMED ? [' …'] : [])].join('\n')),
      pinned: files.map(({ name, stats }) => [name, stampOf(stats)]),
      apply: () => move(from, to),
    });
  }

  addSkill(folder: string, { files }: PortableSkill): void {
    this.assertFree(folder);
    for (const [index, file] of files.entries()) {
      const { path, content, encoding, executable } = file;
      const lines =
        encoding === 'utf8'
          ? content.replace(/\r?\n$/, '').split(/\r?\n/)
          : [`(binary, ${Buffer.byteLength(content, encoding)} bytes)`];
      const mode = executable ? ['new file mode 755'] : [];
      this.moves.push({
        path: `${displayPath(folder)}/${path}`,
        effect: 'create',
        diff: escapeInvisible([...mode, ...lines.map((line) => `+${line}`)].join('\n')),
        pinned: file,
        apply: index === 0 ? () => writeSkill(folder, files) : undefined,
      });
    }
  }

  /** Nothing is written until `commit` is called. */
  finish(): { files: FileChange[]; commit: () => void } {
    const effects = [
      ...this.moves,
      ...[...this.edited.keys()].flatMap((file) => this.rewrite(file)),
    ];
    const files = effects.map(({ path, effect, diff, pinned }) => ({
      path,
      effect,
      diff,
      hash: this.shelf.hash(pinned),
    }));
    return { files, commit: () => this.commit(effects) };
  }

  /** At every moment an extension is in its place or on the shelf, and after a crash perhaps both. */
  private commit(effects: Effect[]): void {
    const { shelf, shelvedBefore } = this;
    const leaving = shelvedBefore.filter(({ id }) => !shelf.items.some((each) => each.id === id));
    shelf.save([...shelf.items, ...leaving]);
    for (const [index, { apply }] of effects.entries()) {
      try {
        apply?.();
      } catch (error) {
        if (index === 0) shelf.save(shelvedBefore);
        throw error;
      }
    }
    shelf.save();
  }

  private rewrite(file: string): Effect[] {
    const { subjects } = this.edited.get(file)!;
    const original = this.disk.document(file);
    const before = isTaken(file) ? original.text : undefined;
    const text = this.textFor(file);
    if (text === before) return [];
    const undo = undoOf(before, text ?? '');
    this.shelf.undos[file] = [undo, ...(this.shelf.undos[file] ?? [])].slice(0, UNDOS_KEPT);
    this.shelf.items = this.shelf.items.map((item) =>
      item.entry && item.path === file && !item.undo ? { ...item, undo } : item,
    );
    const real = before === undefined ? file : realpathSync(file);
    return [
      {
        path: real === file ? displayPath(file) : `${displayPath(file)} → ${displayPath(real)}`,
        effect: before === undefined ? 'create' : text === undefined ? 'delete' : 'edit',
        diff: maskedDiff(original, new Document(original.path, text ?? ''), subjects),
        pinned: [before, text],
        apply: () => writeText(file, text),
      },
    ];
  }

  private textFor(file: string): string | undefined {
    const [current, wanted] = [this.disk.document(file).text, this.document(file)];
    return (earlierText(current, wanted, this.shelf.undos[file] ?? [], this.hints) ?? wanted).text;
  }

  private assertFree(path: string): void {
    this.assertAllowed(path);
    const isVacated = this.moves.some(
      (each) => each.effect === 'set-aside' && each.path === displayPath(path),
    );
    if (isTaken(path) && !isVacated)
      throw new Refusal('extension-in-the-way', { path: displayPath(path) });
  }

  private assertAllowed(path: string): void {
    if (this.disk.policy.excludes(path)) throw new Refusal('extension-excluded');
    assertWritable(path);
  }
}
