import { Injectable } from '@nestjs/common';
import { phrase, Refusal } from '#phrases';
import type { Proposal } from '#protocol';
import { previewOf } from '#wording';
import type { Caller } from '../access/caller.js';
import { BareYes } from '../conversations/bare-yes.service.js';
import { Conversations } from '../conversations/conversations.service.js';
import { chatOf, Outbox } from '../notify/outbox.repository.js';
import { ProposalEvents } from '../proposals/proposal.events.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';
import { ImChats } from '../gate/im-chats.repository.js';

/** An agent in a loop must not bury its owner's chat. */
const MOST_PENDING = 20;
const QUOTE_CHARS = 2500;

/** This tells a person what an agent has proposed in their name, since nobody else will show it to them. */
@Injectable()
export class AgentProposals {
  constructor(
    private readonly outbox: Outbox,
    private readonly conversations: Conversations,
    private readonly bareYes: BareYes,
    private readonly chats: ImChats,
    private readonly records: ProposalRecords,
    events: ProposalEvents,
  ) {
    events.on('proposing', (caller, proposal) => {
      if (caller.delegated && caller.via === 'mcp') this.announce(caller, proposal);
    });
    events.on('changed', (id) => {
      if (records.find(id)?.state !== 'pending') outbox.withdraw(topicOf(id));
    });
  }

  private announce({ person }: Caller, { id, code, steps }: Proposal): void {
    const pending = this.records.unsettled(person.id).filter(({ state }) => state === 'pending');
    if (pending.length > MOST_PENDING)
      throw new Refusal('too-many-proposals', { limit: MOST_PENDING });

    const recent = this.conversations.recent(person).map(({ key }) => key);
    // A bare "yes" might now be meant for this one, so what was on offer there needs its code.
    for (const via of recent) this.bareYes.requireCode({ person, via });
    const chats = recent.flatMap((via) => {
      const platform = this.chats.platformOf({ personId: person.id, conversation: via });
      return platform ? { person, via, chat: { platform } } : [];
    });
    const conversation = chats.find((chat) => this.chats.isPrivate(chat))?.via;
    // Others may read there, so it is told only that there is something to look at.
    if (!conversation && chats[0])
      this.outbox.add(
        chatOf(chats[0]),
        { phrases: [phrase('proposed-late', { code })] },
        topicOf(id),
      );
    const previews = steps.map(previewOf);
    const [text] = previews.flatMap((each) => each.text ?? []);
    const notice = {
      phrases: [
        phrase('agent-proposes', { code }),
        ...previews.flatMap(({ question }) => question),
      ],
      // The text is shown whole or not at all, since a harmless start says nothing of the rest.
      quote: text && text.length <= QUOTE_CHARS ? text : undefined,
      closing: [...steps.flatMap(({ notes }) => notes), phrase('agent-proposal-how')],
      hosts: steps.map(({ host }) => host),
      about: steps.flatMap(({ session }) => session ?? []),
    };
    this.outbox.add({ personId: person.id, conversation }, notice, topicOf(id));
  }
}

function topicOf(proposalId: string): string {
  return `${proposalId} pending`;
}
