import { Refusal } from '#phrases';
import type { PaneScreen } from '#protocol';
import { screenText } from '#tmux';
import type { Inventory } from '../../core/sessions/inventory.js';

export async function readScreen(inventory: Inventory, localId: string): Promise<PaneScreen> {
  const { pane, session } = await inventory.recheck(localId);
  const capture = await pane?.capture();
  // Once the worker has gone, or is suspended, the pane shows somebody's shell.
  if (!capture || !session.process?.foreground) throw new Refusal('no-screen');
  const { screen, columns, rows } = capture;
  return { text: screenText(screen), ansi: screen.ansi, columns, rows };
}
