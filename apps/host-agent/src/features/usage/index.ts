import type { Feature } from '../../core/core.js';
import { usageCall } from '#features/usage';
import { contextsOf, spendingIn } from './spending.js';

export const usageFeature: Feature = ({ link, indexer, inventory, policy }) => {
  link.serve(usageCall, ({ spans, live }) =>
    indexer.read(
      (index) => ({
        spending: spendingIn(index, policy, spans),
        contexts: contextsOf(
          index,
          live.filter((localId) => inventory.find(localId)),
        ),
      }),
      { withSubagents: true },
    ),
  );
};
