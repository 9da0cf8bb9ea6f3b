import type { PaneScreen } from '#protocol';

/** A PNG of the pane. The terminal emulator, the canvas and the fonts load on first use. */
export async function pictureOf(screen: PaneScreen): Promise<Buffer> {
  return (await import('./draw.js')).draw(screen);
}
