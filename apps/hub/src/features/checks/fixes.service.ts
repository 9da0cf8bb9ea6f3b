import { Injectable } from '@nestjs/common';
import { proposeFix } from '#features/checks';
import { phrase, Refusal, Voice } from '#phrases';
import { StepProgress, type InputOf, type Proposal } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { masked } from '#secrets';
import { hasRole, type Caller } from '../../core/access/caller.js';
import { People } from '../../core/access/people.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Conversations } from '../../core/conversations/conversations.service.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { log } from '../../core/log.js';
import { Outbox } from '../../core/notify/outbox.repository.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import type { ProposalRecord } from '../../core/proposals/proposals.repository.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { inSequence } from '../../core/proposals/steps.js';
import { SendSteps } from '../send/send-steps.js';

/** Offers to send a failed check back to its worker: at once, and again whenever that is asked for. */
@Injectable()
export class FixesService {
  constructor(
    private readonly targets: Targets,
    private readonly steps: SendSteps,
    private readonly proposals: Proposals,
    private readonly conversations: Conversations,
    private readonly people: People,
    private readonly outbox: Outbox,
    events: ProposalEvents,
  ) {
    events.on('finishing', (proposal, step) => {
      if (isFailedCheck(step)) log.guard('Offering a fix', () => this.offer(proposal, step));
    });
  }

  @Handles(proposeFix)
  fix(caller: Caller, { code }: InputOf<typeof proposeFix>): Proposal {
    const failed = this.proposals.get(caller, code).steps.filter(isFailedCheck);
    if (failed.length === 0) throw new Refusal('nothing-to-fix', { code });
    return this.propose(caller, failed);
  }

  private offer({ authorId, tokenId, replyTo, code }: ProposalRecord, step: StepProgress): void {
    const person = this.people.byId(authorId);
    // No conductor stands before this offer, and its author may have become a viewer meanwhile.
    if (!person || !hasRole(person, 'operator')) return;
    const caller = { person, tokenId, via: replyTo ?? 'hub', source: 'hub' };
    const { id } = this.propose(caller, [step], replyTo);
    this.outbox.add(
      { personId: authorId, conversation: replyTo },
      {
        phrases: [],
        closing: [phrase('how-to-fix', { code })],
        choices: [`fix ${code}`],
        proposal: id,
        hosts: [step.host],
      },
    );
  }

  private propose(
    caller: Caller,
    checks: StepProgress[],
    replyTo = caller.chat && caller.via,
  ): Proposal {
    const voice = new Voice(
      caller.person.language ?? this.conversations.of(caller).language ?? 'en',
    );
    const runs = checks.map(({ session, action, output, reason }) => {
      // The output may be shown unasked in a group, and what is shown must be what is typed.
      const words = `${voice.say('fix-text', { name: (action as ActionOf<'check'>).name })}\n\n${masked(output!) || voice.tell(reason!)}`;
      // What a program prints must not attach files, as an @ before a path would.
      const send = this.steps.send(
        this.targets.writable(caller, session),
        words.replaceAll('@', '＠'),
        'now',
      );
      return [send, { ...send, action, notes: [] }];
    });
    return this.proposals.propose(caller, inSequence(...runs), { replyTo });
  }
}

function isFailedCheck({ state, output }: StepProgress): boolean {
  return state === 'failed' && output !== undefined;
}
