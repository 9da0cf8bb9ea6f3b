import type { FlagTable } from '../../contract/index.js';
import { LineFile, parseLine } from '../jsonl/line-file.js';
import { parseCommandLine, valueOf } from '../launching/command-line.js';

interface Recorded {
  directories?: unknown;
  $set?: Recorded;
}

/** Returns the directories of a flag that may be repeated, and may take several or a list with commas. */
export function flaggedDirectories(
  args: readonly string[],
  table: FlagTable,
  name: string,
): string[] {
  return parseCommandLine(args, table)
    .flags.filter((flag) => flag.name === name)
    .flatMap((flag) => [valueOf([flag], name) ?? '', ...flag.words.slice(2)])
    .flatMap((list) => list.split(',').map((each) => each.trim()));
}

/** Gemini CLI and Qoder CLI record the whole list whenever a directory is added at the desk. */
export function recordedDirectories(transcriptPath: string): string[] {
  return LineFile.read(transcriptPath, (file) => {
    for (const line of file.backward()) {
      const record = line.bytes?.includes('"directories":') ? parseLine<Recorded>(line) : undefined;
      const { directories } = record?.$set ?? record ?? {};
      if (Array.isArray(directories)) return directories.map(String);
    }
    return [];
  });
}
