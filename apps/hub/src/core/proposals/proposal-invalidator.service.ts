import { Injectable, type OnModuleInit } from '@nestjs/common';
import { phrase } from '#phrases';
import { Database } from '#sqlite';
import { AccessEvents } from '../access/access.events.js';
import { Directory } from '../fleet/directory.service.js';
import { takeRestoredMark } from '../store/hub.repository.js';
import { ActionRecords } from './actions.repository.js';
import { Actions } from './actions.service.js';
import { Authority } from './authority.service.js';
import { ProposalRecords } from './proposals.repository.js';
import { Proposals } from './proposals.service.js';

/** It ends what can no longer be done as it was shown. */
@Injectable()
export class ProposalInvalidator implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly records: ProposalRecords,
    private readonly proposals: Proposals,
    private readonly actions: Actions,
    private readonly actionRecords: ActionRecords,
    directory: Directory,
    authority: Authority,
    access: AccessEvents,
  ) {
    directory.on('worker', (session) => {
      for (const proposal of records.pendingFor(session))
        proposals.annul(proposal, phrase('proposal-void', { code: proposal.code }));
    });
    access.on('changed', () => {
      for (const proposal of records.pending()) {
        if (!proposal.steps.every(({ host }) => directory.host(host)))
          proposals.annul(proposal, phrase('host-revoked'));
        else if (!proposal.steps.every((step) => authority.allows(proposal, step)))
          proposals.annul(proposal, phrase('access-lost'));
      }
    });
  }

  /** What was unfinished in a backup may have been done, or withdrawn, after it was taken. */
  onModuleInit(): void {
    this.database.transaction(() => {
      if (!takeRestoredMark(this.database)) return;
      const reason = phrase('restored');
      for (const proposal of this.records.pending()) this.proposals.annul(proposal, reason);
      for (const action of this.actionRecords.open())
        this.actions.advance(action, { state: 'unknown', reason });
    });
  }
}
