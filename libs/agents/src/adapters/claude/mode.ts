import { Refusal } from '#phrases';
import { screenText, type Screen } from '#tmux';
import type { Keyboard, Mode, PreviousWorker, Selector } from '../../contract/index.js';
import { cycleTo } from '../../shared/controls/cycle.js';
import { everyLine, LineFile } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { assertDrawn, RULE, ruledBox } from './prompt-box.js';
import type { ClaudeRecord } from './records.js';

/** A narrow pane cuts a mode's name short, and its sign then vouches for the first word. */
const FOOTERS = {
  plan: /^\W*(plan mode on|⏸ plan\b)/,
  acceptEdits: /^\W*(accept edits on|⏵ accept\b)/,
  auto: /^\W*(auto mode on|⏵ auto\b)/,
  bypassPermissions: /^\W*(bypass permissions on|⏵ bypass\b)/,
  dontAsk: /^\W*(don.t ask on|⏵ don.t\b)/,
  // Older versions do not name this mode, and show the hint in no other.
  default: /^\W*(manual mode on|⏸ manual\b|for shortcuts)/,
};

const MODES: Mode[] = [
  { name: 'plan', rank: 0, aliases: ['计划'] },
  { name: 'default', rank: 1, aliases: ['manual', 'ask', '默认'] },
  { name: 'acceptEdits', rank: 2, aliases: ['edits', 'accept-edits', '编辑'] },
  { name: 'auto', rank: 3, aliases: ['自动'] },
  { name: 'bypassPermissions', rank: 4, aliases: ['bypass', 'yolo'], bypasses: true },
];

/** 2.1.150 may record `/exit` and its farewell after its mode. */
const EXIT_COMMAND = /^(<local-command-|<command-name>\/exit<)/;

function footerOf(screen: Screen): string[] {
  const lines = screenText(screen).split('\n');
  return lines.slice(lines.findLastIndex((line) => RULE.test(line)) + 1);
}

export function modeOn(screen: Screen): string | undefined {
  if (!ruledBox(screen)) return undefined;
  // A status line of the user's own comes first, and could say anything. Vim's mode may precede ours.
  return footerOf(screen)
    .map((line) => line.replace(/^\s*-- [A-Z ]+ --/, ''))
    .map((line) => Object.entries(FOOTERS).find(([, footer]) => footer.test(line))?.[0])
    .findLast(Boolean);
}

/** `namesDefault` is false for a version that has no words for that mode, and may hide its hint. */
export function claudeModes(
  keyboard: Keyboard,
  key: string | undefined,
  namesDefault: boolean,
): Selector<Mode> {
  const isUnmarked = (screen: Screen): boolean =>
    ruledBox(screen)?.rows.length === 0 && !footerOf(screen).some((line) => /[⏵⏸]/.test(line));
  const shown = (screen: Screen): string | undefined =>
    modeOn(screen) ?? (!namesDefault && isUnmarked(screen) ? 'default' : undefined);
  return {
    list: async () => ({ options: MODES, current: shown((await keyboard.look()).screen) }),
    async switchTo(name) {
      assertDrawn((await keyboard.look()).screen);
      if (!key) throw new Refusal('key-unbound');
      return cycleTo(name, keyboard, key, shown);
    },
  };
}

/**
 * A switch of mode is recorded only at the next prompt, or among the records that a clean exit
 * appends. So the last recorded mode is the last in force only if the transcript ends with those.
 */
export function hasRecordedItsExit({ transcript, lastMark }: PreviousWorker): boolean {
  if (!transcript || transcript.mark() === lastMark) return false;
  const closing: unknown[] = [];
  LineFile.read(transcript.path, (file) => {
    for (const { record } of everyLine<ClaudeRecord>(file, file.end)) {
      if (record?.uuid && !EXIT_COMMAND.test(textOf(record.message?.content))) break;
      if (!record?.uuid && record?.type !== 'file-history-snapshot') closing.push(record?.type);
    }
  });
  // 2.1.150 ends with the mode, and 2.1.358 with a total of cost. On our signal it writes another
  // total before the mode, which it does not when its terminal is closed.
  return closing[0] === 'cost-state'
    ? lastMark === undefined || closing.includes('cost-state', 1)
    : closing[0] === 'permission-mode' && closing.includes('last-prompt');
}
