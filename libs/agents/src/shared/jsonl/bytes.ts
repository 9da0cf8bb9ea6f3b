import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs';

/** These are a transcript's bytes as lines of JSON, in whatever form it is stored. */
export interface Bytes {
  readonly size: number;
  /** This describes the stored file. */
  readonly stat: Stats;
  /** This many bytes at the start are those of another transcript, which this one continues. */
  readonly inherited?: number;
  /** Fills the buffer from that offset, as far as there are bytes, and returns how many. */
  read(buffer: Buffer, from: number): number;
  close(): void;
}

export type OpenBytes = (path: string) => Bytes;

export function openFile(path: string): Bytes {
  return bytesOfDescriptor(openSync(path, 'r'));
}

export function bytesOfDescriptor(fd: number): Bytes {
  const stat = fstatSync(fd);
  return {
    size: stat.size,
    stat,
    read: (buffer, from) => readSync(fd, buffer, 0, buffer.length, from),
    close: () => closeSync(fd),
  };
}

export function bytesOfBuffer(content: Buffer, stat: Stats): Bytes {
  return {
    size: content.length,
    stat,
    read: (buffer, from) => content.subarray(from).copy(buffer),
    close: () => {},
  };
}

/** Puts the first `length` bytes of `base` before all of `own`. */
export function joinBytes(base: Bytes, length: number, own: Bytes): Bytes {
  return {
    size: length + own.size,
    stat: own.stat,
    inherited: length,
    read(buffer, from) {
      if (from >= length) return own.read(buffer, from - length);
      const count = base.read(buffer.subarray(0, length - from), from);
      return from + count < length ? count : count + own.read(buffer.subarray(count), 0);
    },
    close() {
      base.close();
      own.close();
    },
  };
}
