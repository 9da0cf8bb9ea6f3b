import { modeCall } from '#features/progress';
import { controlsOf } from '../../core/actions/controls.js';
import type { Feature } from '../../core/core.js';
import { shownMode } from '../../core/sessions/shown-mode.js';

export const progressFeature: Feature = (core) => {
  core.link.serve(modeCall, async ({ localId }) => {
    const located = core.inventory.locate(localId);
    const listed = async (): Promise<string | undefined> =>
      (await controlsOf(located, core).modes?.list())?.current;
    return { mode: (await shownMode(located)) ?? (await listed().catch(() => undefined)) };
  });
};
