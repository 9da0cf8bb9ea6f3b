export const BACKGROUND = '#16181d';
export const FOREGROUND = '#d7dae0';

const BASIC = [
  ['#282c34', '#e06c75', '#98c379', '#e5c07b', '#61afef', '#c678dd', '#56b6c2', '#d7dae0'],
  ['#636d83', '#f08c94', '#b5e890', '#f5d89b', '#8cc8ff', '#de9df0', '#7fd6e0', '#ffffff'],
].flat();

/** xterm's 256 colours are sixteen named ones, a cube of six steps a side, and a ramp of greys. */
export function paletteColour(index: number): string {
  if (index < 16) return BASIC[index]!;
  if (index >= 232)
    return `rgb(${Array(3)
      .fill(8 + (index - 232) * 10)
      .join()})`;
  const steps = [36, 6, 1].map((size) => Math.floor((index - 16) / size) % 6);
  return `rgb(${steps.map((step) => step && 55 + step * 40).join()})`;
}
