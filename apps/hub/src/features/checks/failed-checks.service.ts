import { Injectable } from '@nestjs/common';
import { dismissCheck } from '#features/checks';
import { Refusal, render } from '#phrases';
import type { InputOf, Session, StepProgress } from '#protocol';
import { isAction } from '#registry/actions';
import { masked } from '#secrets';
import { Database } from '#sqlite';
import { inert } from '#text';
import { labelOf } from '#wording';
import type { Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import { ProposalRecords, type ProposalRecord } from '../../core/proposals/proposals.repository.js';
import { Retention } from '../../core/store/retention.service.js';
import { FailedCheckRecords, type FailedCheck } from './failed-checks.repository.js';

/** A problem's text holds no more. */
const TEXT_CHARS = 1000;

export function isFailedCheck({ state, output }: StepProgress): boolean {
  return state === 'failed' && output !== undefined;
}

/** A failed check is its session's problem until a new prompt, a check that passes, or `dismiss`. */
@Injectable()
export class FailedChecks {
  private readonly bySession = new Map<string, FailedCheck>();

  constructor(
    private readonly database: Database,
    private readonly records: FailedCheckRecords,
    private readonly directory: Directory,
    private readonly targets: Targets,
    private readonly audit: Audit,
    private readonly proposals: ProposalRecords,
    private readonly actions: ActionRecords,
    events: ProposalEvents,
    retention: Retention,
  ) {
    this.load();
    retention.on('pruning', () => database.afterCommit(() => this.load()));
    events.on('finishing', (proposal, step) => this.noteResult(proposal, step));
    directory.on('sessions', ({ changed }) => {
      if (this.bySession.size > 0) for (const session of changed) this.notePrompt(session);
    });
  }

  @Handles(dismissCheck)
  dismiss(caller: Caller, input: InputOf<typeof dismissCheck>): Session {
    const session = this.targets.readable(caller, input.session);
    const { id, host } = session;
    const code = this.bySession.get(id)?.code;
    if (!code) throw new Refusal('nothing-to-dismiss', { label: labelOf(session) });
    this.database.transaction(() => {
      this.audit.record(caller, 'check.dismissed', { host, session: id, code });
      this.release(id);
    });
    return this.targets.readable(caller, id);
  }

  isHeld(session: string | undefined, code: string): boolean {
    return !!session && this.bySession.get(session)?.code === code;
  }

  private noteResult({ code, grant }: ProposalRecord, step: StepProgress): void {
    const { action, session, host, state } = step;
    if (!session || !isAction(action, 'check')) return;
    if (state === 'done') {
      // Each run of a schedule may have a session of its own.
      for (const held of this.bySession.values())
        if (held.session === session || (grant && held.grant === grant.code))
          this.release(held.session);
    } else if (isFailedCheck(step) && this.directory.host(host)) {
      const turn = this.directory.session(session)?.turn;
      const failed = { session, host, code, grant: grant?.code, turn, text: endOfOutput(step) };
      this.records.put(failed);
      this.database.afterCommit(() => this.show(session, failed));
    }
  }

  /** An offline session is as it was last saved, which may be some turns ago. */
  private notePrompt({ id, status, turn }: Session): void {
    const held = this.bySession.get(id);
    if (!held || !turn || turn === held.turn || status === 'offline') return;
    // The news of a short turn can come after the result of its check.
    const proposal = this.proposals.find(held.code);
    const own = proposal ? this.actions.ofProposal(proposal.id) : [];
    if (!own.some((action) => action.turn === turn)) this.release(id);
  }

  private release(session: string): void {
    this.records.remove(session);
    this.database.afterCommit(() => this.show(session));
  }

  /** A row goes with its proposal, once that is too old to be kept. */
  private load(): void {
    const stored = new Map(this.records.all().map((failed) => [failed.session, failed]));
    for (const session of new Set([...this.bySession.keys(), ...stored.keys()]))
      this.show(session, stored.get(session));
  }

  private show(session: string, failed?: FailedCheck): void {
    if (failed) this.bySession.set(session, failed);
    else this.bySession.delete(session);
    this.directory.setProblem(
      session,
      failed && { kind: 'check-failed', text: failed.text, code: failed.code },
    );
  }
}

/** It is masked before it is cut, since half of a secret would not be known as one. */
function endOfOutput({ output = '', reason }: StepProgress): string {
  const text = masked(inert(output)).trim() || render('en', reason!);
  return text.length > TEXT_CHARS ? text.slice(-TEXT_CHARS).replace(/^.*\n/, '') : text;
}
