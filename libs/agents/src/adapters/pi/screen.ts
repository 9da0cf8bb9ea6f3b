import type { Status } from '#protocol';
import { plainText, type Screen } from '#tmux';
import type { PromptBox } from '../../contract/index.js';
import { asksForKey } from '../../shared/typing/menus.js';
import { shortPastes } from '../../shared/typing/pastes.js';

const RULE = /^─+(?: [↑↓] \d+ more ─*)?$/;
const CHOSEN = /^ *→ /;
const CANCELLABLE_WORK = /^ *[\u2800-\u28ff] .* to cancel\)$/;

/** Returns the last two rules of full width, between which Pi puts its editor or a menu in its place. */
function frameOn(screen: Screen): { lines: string[]; top: number; bottom: number } | undefined {
  const lines = screen.rows.map((row) => plainText(row).trimEnd());
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  const top = lines.findLastIndex(
    (line, at) => at < bottom && RULE.test(line) && line.length === lines[bottom]!.length,
  );
  return top < 0 ? undefined : { lines, top, bottom };
}

/** The extension is told of turns, but not of the pause before a retry, a compaction, a `!` command or a menu. */
export function statusOn(screen: Screen): Status | undefined {
  const frame = frameOn(screen);
  if (!frame) return undefined;
  const rows = frame.lines.slice(frame.top + 1, frame.bottom);
  const isChoosing = asksForKey(rows) || rows.some((row) => CHOSEN.test(row));
  if (isChoosing && !promptBox(screen)) return 'waiting';
  const above = frame.lines.slice(0, frame.top).filter((line) => line && !RULE.test(line));
  return CANCELLABLE_WORK.test(above.at(-1) ?? '') ? 'busy' : undefined;
}

export function promptBox(screen: Screen): PromptBox | undefined {
  const frame = frameOn(screen);
  if (!frame) return undefined;
  const { lines, top, bottom } = frame;
  const rows = lines.slice(top + 1, bottom);
  const cursor = screen.rows
    .slice(top + 1, bottom)
    .findIndex((row) => row.some(({ inverse }) => inverse));
  // A menu's search field has a cursor too, but always with the choices or a hint beneath it.
  const isMenu = cursor < 0 || (/^ *>/.test(rows[cursor]!) && cursor < rows.length - 1);
  const isCompleting = lines.slice(bottom + 1).some((line) => CHOSEN.test(line));
  if (isMenu || isCompleting) return undefined;
  const scrolled = lines[top]!.includes('↑');
  const isEmpty = rows.length === 1 && rows[0] === '';
  return { rows: isEmpty ? [] : rows, scrolled };
}

/** Pi puts a space between a word and a paste that starts like a path, so no piece may. */
export function pastes(text: string): string[] {
  const pieces: string[] = [];
  for (const piece of shortPastes(text)) {
    const cut = /\w$/.test(pieces.at(-1) ?? '') && /^[/~.]/.test(piece) ? 1 : 0;
    if (cut) pieces.push(pieces.pop()! + piece[0]!);
    if (piece.length > cut) pieces.push(piece.slice(cut));
  }
  return pieces;
}
