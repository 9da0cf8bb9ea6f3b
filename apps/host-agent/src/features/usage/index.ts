import { contextCall, spendingCall, usageCall, type LocalContext } from '#features/usage';
import type { Database } from '#sqlite';
import type { Feature } from '../../core/core.js';
import { log } from '../../core/log.js';
import { contextsOf } from './contexts.js';
import { latestQuotas } from './quotas.js';
import { spendingIn } from './spending.js';
import { recentCopiesIn, statusReportsIn } from './status-lines.js';

export const usageFeature: Feature = ({ home, link, indexer, inventory, policy }) => {
  const statusLines = home.host('status-lines');
  log.guard('Removing old copies of status lines', () => void recentCopiesIn(statusLines));

  const contextsIn = (
    index: Database,
    localIds: string[],
    reports = statusReportsIn(statusLines, index),
  ): LocalContext[] => {
    const shown = localIds.filter((localId) => inventory.find(localId));
    return contextsOf(index, shown).map((context) => {
      const report = reports.find(({ localId }) => localId === context.localId);
      return { ...context, window: report?.window ?? context.window };
    });
  };

  link.serve(contextCall, ({ localId }) =>
    indexer.read((index) => ({ context: contextsIn(index, [localId])[0] })),
  );
  link.serve(usageCall, ({ spans, live }) =>
    indexer.read(
      (index, ledger) => {
        const reports = statusReportsIn(statusLines, index);
        return {
          ...spendingIn(ledger, policy, spans),
          contexts: contextsIn(index, live, reports),
          quotas: latestQuotas(index, reports),
        };
      },
      { withSubagents: true },
    ),
  );
  link.serve(spendingCall, ({ spans }) =>
    indexer.read((_index, ledger) => spendingIn(ledger, policy, spans)),
  );
};
