import type { Frame } from '#protocol';

/** Every escape sequence but a colour, and every control character but a line's end. */
const NOT_TEXT = /\x1b(?!\[[\d;:]*m)|[\x00-\x09\x0b-\x1a\x1c-\x1f\x7f-\x9f]/g;

/** What to write to a terminal of `height` rows to show a frame, or its lower part if it is taller. */
export function paint({ ansi, rows, cursor }: Frame, height = rows): string {
  const skipped = Math.max(0, rows - height);
  const lines = ansi.replace(NOT_TEXT, '').split('\n').slice(skipped, rows);
  const body = lines.map((line, row) => `\x1b[${row + 1};1H${line}`).join('');
  const caret =
    cursor && cursor[1] >= skipped
      ? `\x1b[${cursor[1] - skipped + 1};${cursor[0] + 1}H\x1b[?25h`
      : '';
  // As one synchronized update, and without wrapping, so that a narrow terminal only cuts lines.
  return `\x1b[?2026h\x1b[?25l\x1b[?7l\x1b[0m\x1b[H\x1b[J${body}\x1b[0m${caret}\x1b[?2026l`;
}
