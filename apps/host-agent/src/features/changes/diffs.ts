import type { ChangedFile } from '#features/changes';
import type { Repository } from '../../core/git/read-git.js';
import { DIFF, LARGE } from './changed-files.js';

/** All the diffs of one result share this budget. */
const BUDGET = { chars: 2e6, lines: 30_000 };
/** A large file may have long lines, and needs a run of git to itself. */
const LARGE_FILE_CHARS = 100_000;

/** Fills in diffs for as long as one result has room for them. */
export class Diffs {
  private readonly room = { ...BUDGET };
  private charsLeft = BUDGET.chars * 2;

  /** Sets room aside for the file's diff, by an estimate, and tells whether there was enough. */
  reserve(file: ChangedFile): boolean {
    const { added, removed, summarised, bytes = 0 } = file;
    const chars = Math.min(bytes, (added + removed) * 400);
    return (
      !summarised &&
      (this.room.lines -= added + removed) >= 0 &&
      (this.room.chars -= isLarge(file) ? LARGE_FILE_CHARS : chars) >= 0
    );
  }

  async add(git: Repository['git'], base: string, files: ChangedFile[]): Promise<void> {
    const batches = [
      files.filter((each) => !isLarge(each)),
      ...files.filter(isLarge).map((each) => [each]),
    ];
    for (const batch of batches) if (batch.length > 0) await this.addBatch(git, base, batch);
  }

  private async addBatch(
    git: Repository['git'],
    base: string,
    files: ChangedFile[],
  ): Promise<void> {
    const paths = files.flatMap(({ path, from }) => (from ? [from, path] : [path]));
    const patch = await git('--literal-pathspecs', ...DIFF, base, '--', ...paths);
    const byHeader = new Map(
      files.map((file) => [
        `${quoted(`a/${file.from ?? file.path}`)} ${quoted(`b/${file.path}`)}`,
        file,
      ]),
    );
    for (const section of `\n${patch}`.split('\ndiff --git ').slice(1)) {
      const file = byHeader.get(section.split('\n', 1)[0]!);
      if (file && section.length > 2 * LARGE.bytes) file.summarised = 'large';
      if (!file || file.summarised || (this.charsLeft -= section.length) < 0) continue;
      const hunks = section.indexOf('\n@@ ');
      // With no hunks, it is the mode or the name that changed, which the header says.
      const body = section.slice((hunks < 0 ? section.indexOf('\n') : hunks) + 1);
      file.diff = `${file.diff ?? ''}${body.replace(/\n?$/, '\n')}`;
    }
  }
}

export function diffOfNew(text: string, lines: number): string {
  return text && `@@ -0,0 +1,${lines} @@\n${text.replace(/[^\n]*\n|[^\n]+/g, '+$&')}`;
}

function isLarge({ bytes = 0 }: ChangedFile): boolean {
  return bytes > LARGE.bytes;
}

function quoted(path: string): string {
  return /["\\\t\n\r]/.test(path) ? JSON.stringify(path) : path;
}
