import { spendingCall, usageCall } from '#features/usage';
import type { Feature } from '../../core/core.js';
import { log } from '../../core/log.js';
import { contextsOf } from './contexts.js';
import { latestQuotas } from './quotas.js';
import { spendingIn } from './spending.js';
import { recentCopiesIn, statusReportsIn } from './status-lines.js';

export const usageFeature: Feature = ({ home, link, indexer, inventory, policy }) => {
  const statusLines = home.host('status-lines');
  log.guard('Removing old copies of status lines', () => void recentCopiesIn(statusLines));

  link.serve(usageCall, ({ spans, live }) =>
    indexer.read(
      (index, ledger) => {
        const reports = statusReportsIn(statusLines, index);
        const shown = live.filter((localId) => inventory.find(localId));
        return {
          ...spendingIn(ledger, policy, spans),
          contexts: contextsOf(index, shown).map((context) => {
            const report = reports.find(({ localId }) => localId === context.localId);
            return { ...context, window: report?.window ?? context.window };
          }),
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
