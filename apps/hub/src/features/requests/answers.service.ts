import { Injectable } from '@nestjs/common';
import {
  ANSWER_RULE,
  answerRequest,
  approveRequest,
  denyRequest,
  listRequests,
} from '#features/requests';
import { assertWithinLimit, phrase, Refusal } from '#phrases';
import type { InputOf, Proposal, RequestDecision, Response, WorkerRequest } from '#protocol';
import { Database } from '#sqlite';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { RequestRows } from '../../core/conversations/rows.service.js';
import { ShownRequests } from '../../core/conversations/shown-requests.service.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { Requests, type Open } from '../../core/proposals/requests.service.js';
import { inSequence } from '../../core/proposals/steps.js';
import { SendSteps } from '../send/send-steps.js';
import { answerStep } from './answer-step.js';
import { checkedChoices, parseChoices } from './choices.js';

/** A list in a chat has this many. */
export const REQUESTS_SHOWN = 5;

/** An answer that names its request by code is its own confirmation, and then goes the usual way. */
@Injectable()
export class Answers {
  constructor(
    private readonly database: Database,
    private readonly requests: Requests,
    private readonly rows: RequestRows,
    private readonly shown: ShownRequests,
    private readonly targets: Targets,
    private readonly steps: SendSteps,
    private readonly proposals: Proposals,
  ) {}

  @Handles(listRequests)
  list(caller: Caller, { code }: InputOf<typeof listRequests>): WorkerRequest[] {
    const open = code ? [this.named(caller, code).request] : this.requests.visibleTo(caller.person);
    // The console, and commands such as `doctor`, fetch requests that they may not show.
    if (!caller.chat && (caller.via === 'http' || caller.shell?.showsRows))
      for (const request of open) this.shown.noteWhole(caller, request);
    if (code) return open;
    const rows = open.slice(0, caller.chat ? REQUESTS_SHOWN : undefined);
    this.rows.note(
      caller,
      rows.map((request) => ({ id: request.code })),
    );
    return open;
  }

  /** A row stands for the request that it showed, and never for a later one of that session. */
  named(caller: Caller, codeOrRow: string): Open {
    if (!/^\d+$/.test(codeOrRow)) return this.requests.open(caller.person, codeOrRow);
    const [code, ...others] = new Set(this.rows.idsAt(caller, Number(codeOrRow)));
    if (!code || others.length > 0) throw new Refusal('request-row-unknown', { row: codeOrRow });
    return this.requests.open(caller.person, code);
  }

  @Handles(approveRequest)
  approve(caller: Caller, { code }: InputOf<typeof approveRequest>): Proposal {
    return this.settle(caller, { kind: 'approve', code });
  }

  @Handles(denyRequest)
  deny(caller: Caller, { code, reason }: InputOf<typeof denyRequest>): Proposal {
    return this.settle(caller, { kind: 'deny', code, text: reason });
  }

  @Handles(answerRequest)
  answer(caller: Caller, { code, answer, choices }: InputOf<typeof answerRequest>): Proposal {
    if ((answer === undefined) === (choices === undefined))
      throw new Refusal('input-invalid', { cause: ANSWER_RULE });
    return this.settle(caller, { kind: 'answer', code, text: answer, choices });
  }

  private settle(caller: Caller, decision: RequestDecision & { code: string }): Proposal {
    assertWithinLimit(decision.text ?? decision.choices?.join() ?? '');
    const open = this.named(caller, decision.code);
    const { request } = open;
    if (decision.code !== request.code && caller.chat && !this.shown.hasShownWhole(caller, request))
      throw new Refusal('request-row-cut', { code: request.code });
    const session = this.targets.writable(caller, request.session);
    const { kind } = request;
    if (kind === 'unknown') throw new Refusal('dialog-unknown');

    // A dialog has no place for a reason, so where it can be sent it follows as a message.
    const reason = decision.kind === 'deny' ? decision.text?.trim() : undefined;
    const isTyped =
      !!reason && ['tmux', 'native'].includes(session.control) && request.kind !== 'trust';
    const response = responseTo(request, isTyped ? { ...decision, text: undefined } : decision);
    const effect =
      response.kind === 'approve' && kind !== 'question' ? phrase(`effect-${kind}`) : undefined;
    const steps = [
      answerStep(session, open, response, { effect }),
      ...(isTyped ? [this.steps.send(session, reason, 'after-interruption')] : []),
    ];
    return this.database.transaction(() =>
      this.proposals.confirm(caller, this.proposals.propose(caller, inSequence(steps)).id),
    );
  }
}

function responseTo(
  { code, questions, partial }: WorkerRequest,
  { kind, text = '', choices }: RequestDecision,
): Response {
  if (kind === 'deny') return { kind, reason: text.trim() || undefined };
  if (kind === 'answer') {
    if (!questions) throw new Refusal('not-a-question', { code });
    return {
      kind,
      choices: choices ? checkedChoices(choices, questions) : parseChoices(text, questions),
    };
  }
  if (questions) throw new Refusal('is-a-question', { code });
  if (partial) throw new Refusal('request-too-large');
  return { kind: 'approve' };
}
