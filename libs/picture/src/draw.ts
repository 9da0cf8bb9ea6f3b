import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal, type IBufferCell } from '@xterm/headless';
import type { PaneScreen } from '#protocol';
import { BACKGROUND, FOREGROUND, paletteColour } from './palette.js';

const FONT_PX = 20;
const CELL = { width: 12, height: 24, baseline: 19 };
const MARGIN = 16;
/** These keep the picture of a huge pane within what an IM accepts. */
const MAX_SIZE = { columns: 250, rows: 100 };

// These ship with agentmesh, since a server seldom has fonts. Unifont covers CJK and every symbol.
const FONT_FILES = {
  'dejavu-mono/files/dejavu-mono-latin-400-normal': 'Pane',
  'dejavu-mono/files/dejavu-mono-latin-700-normal': 'Pane Bold',
  'unifont/files/unifont-latin-400-normal': 'Pane Fallback',
};
const FALLBACKS =
  '"PingFang SC", "Noto Sans CJK SC", "Pane Fallback", "Apple Color Emoji", "Noto Color Emoji"';

for (const [file, family] of Object.entries(FONT_FILES)) {
  GlobalFonts.registerFromPath(
    createRequire(import.meta.url).resolve(`@fontsource/${file}.woff2`),
    family,
  );
}

export async function draw(screen: PaneScreen): Promise<Buffer> {
  const terminal = await emulate(screen);
  const used = Math.max(1, screen.text.split('\n').length);
  const [columns, rows] = [
    Math.min(screen.columns, MAX_SIZE.columns),
    Math.min(used, MAX_SIZE.rows),
  ];
  const canvas = createCanvas(columns * CELL.width + 2 * MARGIN, rows * CELL.height + 2 * MARGIN);
  const pen = canvas.getContext('2d');
  pen.fillStyle = BACKGROUND;
  pen.fillRect(0, 0, canvas.width, canvas.height);

  let font = '';
  for (let row = 0; row < rows; row++) {
    const line = terminal.buffer.active.getLine(used - rows + row);
    for (let column = 0; column < columns; column++) {
      const cell = line?.getCell(column);
      if (!cell?.getWidth()) continue;
      const [x, y, width] = [
        MARGIN + column * CELL.width,
        MARGIN + row * CELL.height,
        cell.getWidth() * CELL.width,
      ];
      const { ink, paper } = coloursOf(cell);
      pen.fillStyle = paper;
      if (paper !== BACKGROUND) pen.fillRect(x, y, width, CELL.height);
      if (!cell.getChars().trim() || cell.isInvisible()) continue;

      const wanted = `${FONT_PX}px "${cell.isBold() ? 'Pane Bold' : 'Pane'}", ${FALLBACKS}`;
      if (wanted !== font) pen.font = font = wanted;
      pen.fillStyle = ink;
      pen.globalAlpha = cell.isDim() ? 0.55 : 1;
      pen.fillText(cell.getChars(), x, y + CELL.baseline);
      if (cell.isUnderline()) pen.fillRect(x, y + CELL.baseline + 2, width, 1);
      pen.globalAlpha = 1;
    }
  }
  terminal.dispose();
  return canvas.encode('png');
}

async function emulate({ ansi, columns, rows }: PaneScreen): Promise<Terminal> {
  const terminal = new Terminal({
    cols: columns,
    rows,
    scrollback: 0,
    convertEol: true,
    allowProposedApi: true,
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  await new Promise<void>((resolve) => terminal.write(ansi.replace(/\n$/, ''), resolve));
  return terminal;
}

function coloursOf(cell: IBufferCell): { ink: string; paper: string } {
  const colour = (value: number, isRgb: boolean): string =>
    isRgb ? `#${value.toString(16).padStart(6, '0')}` : paletteColour(value);
  const ink = cell.isFgDefault() ? FOREGROUND : colour(cell.getFgColor(), cell.isFgRGB());
  const paper = cell.isBgDefault() ? BACKGROUND : colour(cell.getBgColor(), cell.isBgRGB());
  return cell.isInverse() ? { ink: paper, paper: ink } : { ink, paper };
}
