import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import { ALLOW } from '#features/allow';
import { phrase } from '#phrases';
import type { RequestSubject, Session, StepProgress } from '#protocol';
import { isAction } from '#registry/actions';
import { Database } from '#sqlite';
import { Audit } from '../../core/audit/audit.repository.js';
import { Directory } from '../../core/fleet/directory.service.js';
import type { Grant } from '../../core/grants/grants.repository.js';
import { Grants } from '../../core/grants/grants.service.js';
import { log } from '../../core/log.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import { ProposalRecords, type ProposalRecord } from '../../core/proposals/proposals.repository.js';
import { Requests, type Open } from '../../core/proposals/requests.service.js';
import { answerStep } from '../requests/answer-step.js';
import { ruleFor, rulesCovering } from './rules.js';

/** A request that is still open this long after a rule took it up goes to the person after all. */
const PATIENCE_MS = 30_000;

/** It keeps rules as grants, and approves the requests that they cover. */
@Injectable()
export class RuleApprovals {
  /** A rule has one try at a request, whose code is the key. */
  private readonly tried = new QuickLRU<string, true>({ maxSize: 10_000 });

  constructor(
    private readonly database: Database,
    private readonly grants: Grants,
    private readonly requests: Requests,
    private readonly directory: Directory,
    private readonly actions: ActionRecords,
    private readonly records: ProposalRecords,
    audit: Audit,
    proposals: ProposalEvents,
  ) {
    grants.declare(ALLOW, {
      describe: (grant) => phrase('grant-allow', { rule: ruleOf(grant) }),
      ended: ({ holder, code, hosts: [host], session }, why) => {
        const detail = { host, session, code, why };
        audit.record({ person: { name: holder }, via: 'hub' }, 'allow.ended', detail);
      },
    });
    requests.ruleFor = (subject, host) =>
      grants.forbids(host, ALLOW) ? undefined : ruleFor(subject);
    requests.on('asking', (session) => this.consider(session));
    proposals.on('finishing', (proposal, step) => this.noteResult(proposal, step));
  }

  /** A session waits a moment before its request is known, and a rule may yet cover that. */
  mayAnswer({ id }: Session): boolean {
    const request = this.requests.of(id);
    return request ? this.requests.isSetAside(request) : this.grants.about(id, ALLOW).length > 0;
  }

  private noteResult(proposal: ProposalRecord, { action, state, session }: StepProgress): void {
    if (isAction(action, 'allow') && state === 'done') {
      const { worker, rule, minutes } = action;
      const endsAt = Math.round(Date.now() + minutes * 60_000);
      this.grants.begin(ALLOW, proposal, { session, worker, endsAt, scope: { rule } });
      this.database.afterCommit(() => this.consider(session!));
    } else if (isAction(action, 'answer') && proposal.grant?.kind === ALLOW && state !== 'done')
      this.database.afterCommit(() => this.requests.bringBack(session!, action.about.code));
  }

  private consider(id: string): void {
    log.guard('Approving by rule', () => {
      const [open, session] = [this.requests.openIn(id), this.directory.session(id)];
      const subject = open?.request.subject;
      if (!subject || !session || this.tried.has(open.request.code)) return;
      const grants = this.grantsCovering(id, subject);
      if (grants.length > 0 && !this.isBeingAnswered(open)) this.approve(session, open, grants);
    });
  }

  private approve(session: Session, open: Open, grants: Grant[]): void {
    const { code, subject } = open.request;
    const { code: grant, replyTo } = grants[0]!;
    const rule = grants.map(ruleOf).join('; ');
    const byRule = { rule, subject: subject!, turn: session.turn };
    const step = answerStep(session, open, { kind: 'approve' }, { byRule });
    const label = phrase('by-rule', { code: grants.map((each) => each.code).join(', ') });
    this.tried.set(code, true);
    this.grants.use(grant, [{ ...step, notes: [label, ...step.notes] }], {
      label,
      replyTo,
      isQuiet: true,
    });
    this.requests.setAside(code);
    const giveUp = (): void => this.requests.bringBack(session.id, code);
    setTimeout(() => log.guard('Bringing a request back', giveUp), PATIENCE_MS).unref();
  }

  /** One person's rules must cover all of it, since the approval is made in their name. */
  private grantsCovering(session: string, subject: RequestSubject): Grant[] {
    const grants = this.grants.about(session, ALLOW);
    for (const holder of new Set(grants.map(({ holderId }) => holderId))) {
      const own = grants.filter(({ holderId }) => holderId === holder);
      const rules = rulesCovering(subject, own.map(ruleOf));
      if (rules.length > 0) return rules.map((rule) => own.find((each) => ruleOf(each) === rule)!);
    }
    return [];
  }

  private isBeingAnswered({ id, request }: Open): boolean {
    return this.actions.openOn(request.session).some(({ proposalId, step }) => {
      const { action } = this.records.find(proposalId)!.steps[step]!;
      return isAction(action, 'answer') && action.request === id;
    });
  }
}

function ruleOf({ scope }: Grant): string {
  return String(scope!.rule);
}
