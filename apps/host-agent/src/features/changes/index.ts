import type { Feature } from '../../core/core.js';
import { changesCall } from '#features/changes';
import { changesIn } from './changes.js';

export const changesFeature: Feature = (core) => {
  core.link.serve(changesCall, ({ localId, ...query }) => {
    const { cwd, movedTo = cwd } = core.inventory.locate(localId).session;
    return changesIn(movedTo, query, core);
  });
};
