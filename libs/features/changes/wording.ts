import { Voice } from '#phrases';
import { compact, oneLine, plainText, snippet, type Line } from '#text';
import { ChangedFile, Changes } from './schemas.js';

export function describeBranch(voice: Voice, { branch, commit = '' }: Changes): string {
  return branch
    ? voice.say('changes-on', { branch: snippet(branch, 80) })
    : voice.say('changes-detached', { commit: commit.slice(0, 8) });
}

export function describeTotals(voice: Voice, { files, unlisted }: Changes): string {
  if (files.length === 0) return voice.say('changes-none');
  const sum = (side: 'added' | 'removed'): number =>
    files.reduce((lines, file) => lines + file[side], 0);
  const count = files.length + unlisted;
  return voice.say('changes-total', { count, added: sum('added'), removed: sum('removed') });
}

/** The lines added and removed, or why there are none to show. */
export function describeExtent(voice: Voice, file: ChangedFile): string {
  const { summarised, bytes, added, removed } = file;
  if (!summarised) return `+${added} −${removed}`;
  const size = bytes === undefined ? '' : `, ${compact(bytes).replace('B', 'G')}B`;
  return voice.say(`file-${summarised}`) + size;
}

function describeFile(voice: Voice, file: ChangedFile): string {
  const path = oneLine(file.from ? `${file.from} → ${file.path}` : file.path);
  return `${voice.say(`file-${file.status}`)} ${path} (${describeExtent(voice, file)})`;
}

/** Files' names are a worker's words. With diffs, each follows its file. `count` are out of reach. */
export function changesLines(
  voice: Voice,
  changes: Changes,
  shown: ChangedFile[],
  count: number,
): Line[] {
  const entries = shown.flatMap((file) => [
    { quote: describeFile(voice, file) },
    ...(file.diff ? [file.diff] : []),
  ]);
  return [
    `${describeTotals(voice, changes)} · ${describeBranch(voice, changes)}`,
    ...entries,
    ...(count > 0 ? ['', voice.say('and-more', { count })] : []),
  ];
}

export function describeChanges(voice: Voice, changes: Changes, most?: number): string {
  const shown = changes.files.slice(0, most);
  const count = changes.files.length - shown.length + changes.unlisted;
  return plainText(changesLines(voice, changes, shown, count));
}
