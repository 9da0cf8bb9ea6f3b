import { Injectable } from '@nestjs/common';
import { gateSettings, LiveSettings } from '#config';
import { phrase, Refusal, Voice } from '#phrases';
import { CODE, fold, type Proposal, type ProposalDecision } from '#protocol';
import { describeProposal, exactText, progressPhrases, scheduledPhrase } from '#wording';
import { requireInPerson, type Caller } from '../access/caller.js';
import { Conversations } from '../conversations/conversations.service.js';
import { chatOf, Outbox } from '../notify/outbox.service.js';
import { isFinal } from '../proposals/actions.service.js';
import { ProposalRecords, type ProposalRecord } from '../proposals/proposals.repository.js';
import { Proposals } from '../proposals/proposals.service.js';
import { decisionWords } from '../gate/decision.js';
import type { Exchange } from './exchange.js';
import { ImChats } from '../gate/im-chats.repository.js';
import type { Quote } from '../gate/quote.js';

/** Ties a bare "yes" to exactly one proposal: the last one shown to that person, in that chat. */
@Injectable()
export class Confirmations {
  constructor(
    private readonly proposals: Proposals,
    private readonly records: ProposalRecords,
    private readonly conversations: Conversations,
    private readonly chats: ImChats,
    private readonly outbox: Outbox,
    private readonly settings: LiveSettings,
  ) {}

  offer({ caller, gate, voice, out }: Exchange, proposal: Proposal): string {
    const { code, createdAt, expiresAt } = proposal;
    const words = decisionWords(gate, voice.language);
    if (out.isClosed) {
      // It may arrive masked, or after other proposals, so `pending` is where it is read and confirmed.
      this.conversations.update(caller, { contested: true });
      return voice.say('proposed-late', { code });
    }
    for (const step of proposal.steps) out.keepExact(exactText(step));

    const { offered } = this.conversations.of(caller);
    const isReplacing = offered && this.pending(offered);
    if (isReplacing) {
      this.proposals.cancel(
        caller,
        offered,
        phrase('proposal-replaced', { code: offered, newer: code }),
      );
    }
    // A "yes" cannot be meant for it until `noteShown`.
    this.conversations.update(caller, { offered: code, contested: true });

    const time = voice.duration(expiresAt - createdAt);
    return [
      describeProposal(voice, proposal),
      ...(isReplacing ? [voice.say('replaces', { code: offered })] : []),
      voice.say('how-to-confirm', { ...words, time, code }),
    ].join('\n');
  }

  /** One that is no reply to the person's own message, and so is confirmed only by its code. */
  offerUnasked(caller: Caller, voice: Voice, id: string): string | undefined {
    const record = this.pending(id);
    if (!record) return undefined;
    this.conversations.update(caller, { contested: true });
    const words = decisionWords(
      gateSettings(this.settings.current, caller.chat?.platform),
      voice.language,
    );
    return `${describeProposal(voice, this.proposals.present(record))}\n${voice.say('how-to-confirm-by-code', { ...words, code: record.code })}`;
  }

  /** Call when the offer was the last thing written. */
  noteShown(caller: Caller): void {
    // Made from the console in an IM's conversation, it has not been seen in that IM.
    const isUnseen = !caller.chat?.platform && !!this.chats.senderIn(chatOf(caller));
    const { offered = '' } = this.conversations.of(caller);
    this.conversations.update(caller, { contested: isUnseen });
    if (isUnseen)
      this.outbox.add(chatOf(caller), { phrases: [phrase('proposed-late', { code: offered })] });
  }

  /** Results are not in the text given back: they reach the person through the outbox. */
  async decide(exchange: Exchange, { kind, code: given }: ProposalDecision): Promise<string> {
    const { caller, voice, quote } = exchange;
    requireInPerson(caller);
    const { offered, contested } = this.conversations.of(caller);
    // Retention may have deleted a proposal that was never answered.
    const code = given ?? (offered && this.records.find(offered)?.code);
    if (!code) throw new Refusal('nothing-offered');
    const isUnclear = !given && (contested || (quote && !this.isAbout(quote, code)));
    if (kind === 'confirm' && isUnclear && this.pending(code)) {
      throw new Refusal('code-needed', {
        yes: decisionWords(exchange.gate, voice.language).yes,
        code,
      });
    }
    if (code === offered) this.conversations.update(caller, { offered: undefined });

    if (kind === 'confirm') return this.follow(exchange, this.proposals.confirm(caller, code));
    const { state } = this.proposals.cancel(caller, code);
    return state === 'cancelled' ? voice.say('cancelled', { code }) : '';
  }

  /** Stays with the proposal while the exchange lasts, and says what is still unfinished. */
  async follow({ caller, voice, gate, signal }: Exchange, { code }: Proposal): Promise<string> {
    const { steps, timing } = await this.proposals.until(
      caller,
      code,
      ({ steps }) => !steps.some(({ moving }) => moving),
      signal,
    );
    if (timing)
      return voice.tell(scheduledPhrase(this.records.find(code)!.grant?.code ?? code, timing));
    const open = steps.filter(({ state }) => !isFinal(state!));
    const lines = open.map((step) => voice.tell(...progressPhrases(code, step)));
    if (open.some(({ state }) => state === 'waiting')) {
      lines.push(
        voice.say('how-to-withdraw', { no: decisionWords(gate, voice.language).no, code }),
      );
    }
    return lines.join('\n');
  }

  private pending(idOrCode: string): ProposalRecord | undefined {
    const record = this.records.find(idOrCode);
    return record?.state === 'pending' && record.expiresAt > Date.now() ? record : undefined;
  }

  /** Whether a "yes" under this quote can only be about this proposal. */
  private isAbout({ text }: Quote, code: string): boolean {
    // A proposal ends in its own code, though it may name the one that it replaces before that.
    if (codesIn(text.trimEnd().split('\n').at(-1)!).includes(code)) return true;
    return codesIn(text).every((each) => each === code || !this.records.find(each));
  }
}

function codesIn(text: string): string[] {
  return [...new Set(fold(text).split(/[^a-z0-9]+/))].filter((word) => CODE.test(word));
}
