import type { PaneScreen } from '#protocol';

/** The picture is a PNG. The terminal emulator, the canvas and the fonts load on first use. */
export async function pictureOf(screen: PaneScreen): Promise<Buffer> {
  return (await import('./draw.js')).draw(screen);
}
