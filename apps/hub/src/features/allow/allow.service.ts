import { Injectable } from '@nestjs/common';
import { ALLOW, approveAlways, EDITS, lasting, proposeRule, RULE_MINUTES } from '#features/allow';
import { phrase, Refusal } from '#phrases';
import { planCall, type InputOf, type Proposal, type Session, type Step } from '#protocol';
import { Database } from '#sqlite';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { ShownRequests } from '../../core/conversations/shown-requests.service.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Grants } from '../../core/grants/grants.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { inSequence, runningWorker, stepFor } from '../../core/proposals/steps.js';
import { answerStep } from '../requests/answer-step.js';
import { Answers } from '../requests/answers.service.js';
import { assertIsRule } from './rules.js';

/** It makes the proposals that begin a rule. */
@Injectable()
export class AllowService {
  constructor(
    private readonly database: Database,
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly grants: Grants,
    private readonly proposals: Proposals,
    private readonly answers: Answers,
    private readonly shown: ShownRequests,
  ) {}

  @Handles(proposeRule)
  async allow(caller: Caller, input: InputOf<typeof proposeRule>): Promise<Proposal> {
    const session = this.targets.writable(caller, input.session);
    const step = this.ruleStep(session, input.rule.trim(), input.minutes);
    await this.links.call(session.host, planCall, { action: step.action });
    return this.proposals.propose(caller, [step]);
  }

  @Handles(approveAlways)
  always(caller: Caller, { code }: InputOf<typeof approveAlways>): Proposal {
    const open = this.answers.named(caller, code);
    const { request } = open;
    const session = this.targets.writable(caller, request.session);
    this.grants.assertPermitted(ALLOW, [session.host]);
    if (!request.rule) throw new Refusal('no-rule-offered', { code: request.code });
    if (caller.chat && !this.shown.hasShownRule(caller, request))
      throw new Refusal('rule-not-shown', { code: request.code });
    // The rule comes first, so that it is in force when the worker asks again.
    const steps = [
      this.ruleStep(session, request.rule),
      answerStep(session, open, { kind: 'approve' }),
    ];
    return this.database.transaction(() =>
      this.proposals.confirm(caller, this.proposals.propose(caller, inSequence(steps)).id),
    );
  }

  private ruleStep(session: Session, rule: string, minutes = RULE_MINUTES.usual): Step {
    assertIsRule(rule);
    this.grants.assertPermitted(ALLOW, [session.host]);
    const { localId, cwd } = session;
    const worker = runningWorker(session);
    return stepFor(session, { kind: 'allow', localId, worker, rule, minutes }, [
      ...(rule === EDITS ? [phrase('rule-covers-edits', { path: cwd })] : []),
      ...(rule.includes(' *') ? [phrase('rule-covers-arguments')] : []),
      lasting(minutes),
    ]);
  }
}
