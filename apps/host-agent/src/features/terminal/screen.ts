import { Refusal } from '#phrases';
import type { PaneScreen } from '#protocol';
import { screenText } from '#tmux';
import type { Inventory, Located } from '../../core/sessions/inventory.js';

export async function readScreen(inventory: Inventory, localId: string): Promise<PaneScreen> {
  const located = await inventory.recheck(localId);
  const capture = isShowable(located) && (await located.pane!.capture());
  if (!capture) throw new Refusal('no-screen');
  const { screen, columns, rows } = capture;
  return { text: screenText(screen), ansi: screen.ansi, columns, rows };
}

/** Once the worker has gone, or is suspended, the pane shows somebody's shell. */
export function isShowable(located: Located | undefined): boolean {
  return !!located?.pane && !!located.session.process?.foreground;
}
