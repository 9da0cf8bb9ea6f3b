import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { LIMITS } from '#protocol';
import { openFile, type Bytes, type OpenBytes } from './bytes.js';

export interface Line {
  readonly offset: number;
  /** The end is just past the line's newline. */
  readonly end: number;
  /** The bytes are absent when the line is over the limit, and valid only until the next line is read. */
  readonly bytes?: Buffer;
}

const NEWLINE = 0x0a;
const WINDOW_BYTES = 64 * 1024;
const FINGERPRINT_BYTES = 256;

/** This reads an open file a line at a time, from any offset, in bounded memory. */
export class LineFile {
  /** The end is just past the last complete line, so a line still being written is not there yet. */
  readonly end: number;
  readonly modifiedAt: number;
  /** The lines before this offset are those of another transcript, which this one continues. */
  readonly inherited: number;
  private readonly buffer = Buffer.allocUnsafe(WINDOW_BYTES);
  private window = { from: 0, bytes: this.buffer.subarray(0, 0) };

  private constructor(private readonly bytes: Bytes) {
    this.modifiedAt = Math.round(bytes.stat.mtimeMs);
    this.inherited = bytes.inherited ?? 0;
    this.end = this.newlineBefore(bytes.size) + 1;
  }

  static read<Result>(
    path: string,
    use: (file: LineFile) => Result,
    open: OpenBytes = openFile,
  ): Result {
    const bytes = open(path);
    try {
      return use(new LineFile(bytes));
    } finally {
      bytes.close();
    }
  }

  *backward(from = this.end): Generator<Line> {
    for (let end = from; end > 0;) {
      const offset = this.newlineBefore(end - 1) + 1;
      yield this.line(offset, end);
      end = offset;
    }
  }

  *forward(from = 0): Generator<Line> {
    for (let offset = from; offset < this.end;) {
      const end = this.newlineFrom(offset) + 1;
      if (end === 0) return;
      yield this.line(offset, end);
      offset = end;
    }
  }

  /** Names the present end in a way that shows whether the file was since cut, replaced or edited. */
  cursor(offset = this.end): string {
    return [offset, this.fingerprint(offset), ...this.edition()].join('-');
  }

  /** Returns nothing if the cursor is not from this file as it is now. */
  offsetOf(cursor: string): number | undefined {
    const [position = '', fingerprint, size, inode, changedAt] = cursor.split('-');
    const offset = Number.parseInt(position, 10);
    if (!(offset <= this.end) || this.fingerprint(offset) !== fingerprint) return undefined;
    const [sizeNow, inodeNow, changedAtNow] = this.edition();
    if (changedAt === undefined || changedAt === changedAtNow) return offset;
    // A redaction may keep the length, and even the time of modification. An append makes a file grow.
    return inode === inodeNow && size !== sizeNow ? offset : undefined;
  }

  /** Sums up a range, to show an edit that an append has followed. */
  checksum(from: number, to: number): number {
    return crc32(this.range(from, to));
  }

  /** The bytes are valid only until the next read. */
  range(from: number, to: number): Buffer {
    if (this.holds(from) && this.holds(to - 1)) {
      return this.window.bytes.subarray(from - this.window.from, to - this.window.from);
    }
    const bytes = Buffer.allocUnsafe(to - from);
    return bytes.subarray(0, this.bytes.read(bytes, from));
  }

  private fingerprint(offset: number): string {
    const before = this.range(Math.max(0, offset - FINGERPRINT_BYTES), offset);
    return createHash('sha1').update(before).digest('hex').slice(0, 8);
  }

  private edition(): string[] {
    const { size, ino, ctimeMs } = this.bytes.stat;
    return [size, ino, Math.round(ctimeMs * 1000)].map((number) => number.toString(36));
  }

  private line(offset: number, end: number): Line {
    const isTooLarge = end - offset > LIMITS.transcriptLineBytes;
    return { offset, end, bytes: isTooLarge ? undefined : this.range(offset, end) };
  }

  private newlineBefore(position: number): number {
    for (let to = position; to > 0; to = this.window.from) {
      if (!this.holds(to - 1)) this.load(Math.max(0, to - WINDOW_BYTES));
      const index = this.window.bytes.lastIndexOf(NEWLINE, to - 1 - this.window.from);
      if (index >= 0) return this.window.from + index;
    }
    return -1;
  }

  private newlineFrom(position: number): number {
    for (let from = position; ; from = this.window.from + this.window.bytes.length) {
      if (!this.holds(from)) this.load(from);
      if (this.window.bytes.length === 0) return -1;
      const index = this.window.bytes.indexOf(NEWLINE, from - this.window.from);
      if (index >= 0) return this.window.from + index;
    }
  }

  private holds(position: number): boolean {
    return position >= this.window.from && position < this.window.from + this.window.bytes.length;
  }

  private load(from: number): void {
    const length = this.bytes.read(this.buffer, from);
    this.window = { from, bytes: this.buffer.subarray(0, length) };
  }
}

/** Returns nothing for garbage, and for JSON that is not an object. */
export function parseLine<Shape extends object>({ bytes }: Line): Shape | undefined {
  try {
    // `trim` also drops a byte order mark.
    const value: unknown = bytes && JSON.parse(bytes.toString().trim());
    return typeof value === 'object' && value !== null ? (value as Shape) : undefined;
  } catch {
    return undefined;
  }
}

/** Yields every line newest first, which suits a format in which nothing is ever taken back. */
export function* everyLine<Shape extends object>(
  file: LineFile,
  from: number,
): Generator<{ line: Line; record?: Shape }> {
  for (const line of file.backward(from)) yield { line, record: parseLine<Shape>(line) };
}

export function stringIn(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Returns a file's header. */
export function firstRecord<Shape extends object>(
  path: string,
  open?: OpenBytes,
): Shape | undefined {
  const first = (file: LineFile): Shape | undefined => {
    const [line] = file.forward();
    return line && parseLine<Shape>(line);
  };
  return LineFile.read(path, first, open);
}
