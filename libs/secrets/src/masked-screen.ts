import stringWidth from 'fast-string-width';
import type { PaneScreen } from '#protocol';
import type { Finding } from './secret-finding.js';
import { masked, secretsIn } from './secrets.js';

/** An agent wraps its text itself, this far at most from the edge of the pane. */
const MARGIN_COLUMNS = 12;
/** This matches what a row holds inside its indent and any frame. */
const CONTENT = /[^\s│┃║▌](?:.*[^\s│┃║▌])?/;

type ScreenText = Pick<PaneScreen, 'text' | 'columns'>;

/** A screen is also read with its full rows joined to the next, where a secret may go on. */
export function maskedScreen<Shown extends ScreenText>(screen: Shown, find = secretsIn): Shown {
  const secrets = ['', ' '].flatMap((gap) => acrossRows(screen, gap, find));
  const text = masked(screen.text, [...find(screen.text), ...secrets]);
  // Colour codes can fall inside a key, so a screen with one is drawn from its plain text.
  return text === screen.text ? screen : { ...screen, text, ansi: text };
}

function acrossRows({ text, columns }: ScreenText, gap: string, find: typeof secretsIn): Finding[] {
  let [joined, offset] = ['', 0];
  const rows = text.split('\n').map((row) => {
    const { 0: content = '', index = 0 } = CONTENT.exec(row) ?? {};
    const placed = { start: joined.length, length: content.length, offset: offset + index };
    const isFull = stringWidth(row.slice(0, index + content.length)) >= columns - MARGIN_COLUMNS;
    joined += content + (isFull ? gap : '\n');
    offset += row.length + 1;
    return placed;
  });
  return find(joined).flatMap((finding) =>
    rows.flatMap(({ start, length, offset }) => {
      const [from, to] = [Math.max(finding.from - start, 0), Math.min(finding.to - start, length)];
      return from < to ? { ...finding, from: offset + from, to: offset + to } : [];
    }),
  );
}
