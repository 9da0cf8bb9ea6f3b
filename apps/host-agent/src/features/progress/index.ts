import { modeCall } from '#features/progress';
import type { Feature } from '../../core/core.js';
import { shownMode } from '../../core/sessions/shown-mode.js';

export const progressFeature: Feature = ({ link, inventory }) => {
  link.serve(modeCall, async ({ localId }) => ({
    mode: await shownMode(inventory.locate(localId)),
  }));
};
