import { Injectable } from '@nestjs/common';
import type { RunFailure } from '#features/schedules';
import { phrase } from '#phrases';
import { problemOf, type StepProgress } from '#protocol';
import { isAction } from '#registry/actions';
import { outcomePhrases } from '#wording';
import { Directory } from '../../core/fleet/directory.service.js';
import { ProposalRecords } from '../../core/proposals/proposals.repository.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { ScheduleRecords } from './schedules.repository.js';

type Cause = Omit<RunFailure, 'at'>;

/** A schedule has failed while its latest run that has ended went wrong, and nobody has dealt with that. */
@Injectable()
export class RunFailures {
  constructor(
    private readonly schedules: ScheduleRecords,
    private readonly records: ProposalRecords,
    private readonly proposals: Proposals,
    private readonly directory: Directory,
  ) {}

  of(code: string): RunFailure | undefined {
    for (const { at, reason, proposalId, isDismissed } of this.schedules.runs(code)) {
      if (isDismissed) return undefined;
      // Such a run says nothing of how the one before it went.
      if (reason?.key === 'run-overlaps') continue;
      if (reason) return { at, reasons: [reason] };
      const { settled, steps } = this.proposals.present(this.records.find(proposalId!)!);
      if (!settled) continue;
      const cause = steps.map((step) => this.causeIn(step)).find(Boolean);
      return cause && { at, ...cause };
    }
    return undefined;
  }

  private causeIn(step: StepProgress): Cause | undefined {
    const { state, output, turn, session: id } = step;
    // The work is no worse for an agent that is left running.
    if (isAction(step.action, 'retire')) return undefined;
    // A check that has run is its session's problem, which the step that began the turn finds.
    if (state === 'cancelled' || output !== undefined) return undefined;
    if (state !== 'done') return { reasons: outcomePhrases(step) };

    const session = id ? this.directory.session(id) : undefined;
    if (!turn || session?.turn !== turn) return undefined;
    const { handle, cutOff } = session;
    const problem = problemOf(session);
    if (problem?.kind === 'retrying' || !(problem || cutOff)) return undefined;
    const key = problem?.kind === 'check-failed' ? 'run-check-failed' : 'run-turn-failed';
    return { reasons: [phrase(key, { handle })], session: id };
  }
}
