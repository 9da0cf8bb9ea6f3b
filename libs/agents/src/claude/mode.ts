import { screenText, type Screen } from '#tmux';
import type { Past } from '../adapter.js';
import { everyLine, LineFile } from '../jsonl/line-file.js';
import { promptBox, RULE } from './prompt-box.js';
import type { ClaudeRecord } from './records.js';

const FOOTERS = {
  plan: /^\W*plan mode on/,
  acceptEdits: /^\W*accept edits on/,
  auto: /^\W*auto mode on/,
  bypassPermissions: /^\W*bypass permissions on/,
  dontAsk: /^\W*don.t ask on/,
  // Older versions do not name this mode, and show the hint in no other.
  default: /^\W*(manual mode on|for shortcuts)/,
};

export function modeOn(screen: Screen): string | undefined {
  if (!promptBox(screen)) return undefined;
  const lines = screenText(screen).split('\n');
  // A status line of the user's own comes first, and could say anything.
  return lines
    .slice(lines.findLastIndex((line) => RULE.test(line)) + 1)
    .map((line) => Object.entries(FOOTERS).find(([, footer]) => footer.test(line))?.[0])
    .findLast(Boolean);
}

/**
 * A switch of mode is recorded only at the next prompt, or among the records that a clean exit
 * appends. So the last recorded mode is the last in force only if the transcript ends with those.
 */
export function hasRecordedItsExit({ transcript, lastMark }: Past): boolean {
  if (!transcript || transcript.mark() === lastMark) return false;
  const closing: unknown[] = [];
  LineFile.read(transcript.path, (file) => {
    for (const { record } of everyLine<ClaudeRecord>(file, file.end)) {
      if (record?.uuid) break;
      closing.push(record?.type);
    }
  });
  // 2.1.358 writes a changed mode between two totals of cost; 2.1.150 ends with the mode.
  return closing[0] === 'cost-state'
    ? closing.includes('cost-state', 1)
    : closing[0] === 'permission-mode' && closing.includes('last-prompt');
}
