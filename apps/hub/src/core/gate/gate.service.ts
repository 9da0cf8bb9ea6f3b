import { Injectable } from '@nestjs/common';
import { gateSettings, LiveSettings, type GateSettings } from '#config';
import { assertWithinLimit, phrase, Refusal } from '#phrases';
import { CODE, fold, type ChatMessage, type Decision, type Phrase } from '#protocol';
import type { Caller, Person } from '../access/caller.js';
import { Links } from '../access/links.service.js';
import { People } from '../access/people.repository.js';
import type { Principal } from '../access/tokens.service.js';
import { BareYes } from '../conversations/bare-yes.service.js';
import { Diversions } from '../conversations/diversions.service.js';
import { tidy } from '../messenger/arguments.js';
import { parseDecision } from './decision.js';
import { openEnvelope, type Envelope } from './envelope.js';
import { ImChats } from './im-chats.repository.js';
import { SentMessages } from './sent-messages.service.js';
import { agreesWithKey, hasEmptySender } from './session-key.js';
import { MessageRateLimiter } from './message-rate-limiter.service.js';
import type { Quote } from './quote.js';

/** A message that the gate let in. */
export interface Admitted {
  readonly caller: Caller;
  readonly gate: GateSettings;
  /** These are the person's own words, less any prefix. */
  readonly words: string;
  /** They began with a prefix, and so are never meant for a worker as they stand. */
  readonly isForHub: boolean;
  readonly decision?: Decision;
  readonly quote?: Quote;
  readonly hasAttachment: boolean;
}

/** A message is let in, or gets its reply from the gate itself, or is ignored. */
export type Admission = { admitted: Admitted } | { reply: Phrase } | undefined;

const ALWAYS_ACCEPTED = ['/ai', 'ai'];
const LINK = /^(?:link|关联|绑定) ?([a-z0-9]{10})$/;

/** The gate decides who is speaking, and whether they are speaking to us. */
@Injectable()
export class Gate {
  constructor(
    private readonly settings: LiveSettings,
    private readonly people: People,
    private readonly links: Links,
    private readonly bareYes: BareYes,
    private readonly diversions: Diversions,
    private readonly chats: ImChats,
    private readonly limit: MessageRateLimiter,
    private readonly sent: SentMessages,
  ) {}

  admit(principal: Principal, message: ChatMessage): Admission {
    const envelope = openEnvelope(message.text, this.sent.recognise);
    if (principal.kind !== 'person') return this.fromIm(envelope, message);
    if (message.relayed || envelope.sender) throw new Refusal('bridge-token-needed');
    // A worker gets a conversation of its own, or it could change what the person's "yes" means.
    const { person, isBeneathWorker } = principal;
    const caller = isBeneathWorker
      ? { ...ownChat(person, 'worker'), delegated: true }
      : ownChat(person, message.conversation);
    return this.letIn(caller, envelope);
  }

  private fromIm(envelope: Envelope, { conversation = '' }: ChatMessage): Admission {
    if (hasEmptySender(conversation)) throw new Refusal('sender-unnamed');
    if (!envelope.sender) throw new Refusal('header-missing');
    if (!agreesWithKey(envelope.sender, conversation)) throw new Refusal('sender-mismatch');
    const { platform, id, chat } = envelope.sender;
    const gate = gateSettings(this.settings.current, platform);
    if (!gate.enabled) return undefined;

    const sender = `${platform}:${id}`;
    const via = conversation || `${platform}:${chat}`;
    const person = this.people.bySender(sender);
    const { words, hasPrefix } = withoutPrefix(envelope.words, gate.prefix);
    const isAddressed = hasPrefix || gate.prefix === '';
    if (person) {
      this.chats.note({ personId: person.id, conversation: via }, sender);
      return this.letIn({ person, via, chat: { platform } }, envelope, isAddressed);
    }
    if (!isAddressed) return undefined;

    this.limit.count(sender);
    const code = LINK.exec(tidy(words))?.[1];
    if (!code) return { reply: phrase('not-linked', { sender }) };
    return { reply: phrase('linked', { name: this.links.redeem(code, sender, via).name }) };
  }

  private letIn(caller: Caller, envelope: Envelope, isAddressed = true): Admission {
    const gate = gateSettings(this.settings.current, caller.chat?.platform);
    const isTalking = !!this.diversions.of(caller);
    // cc-connect turns `/ai` into `ai`, but never into the "AI" that begins a sentence.
    const { words, hasPrefix: isForHub } =
      isTalking && envelope.words.startsWith('AI') && !gate.prefix.startsWith('AI')
        ? { words: envelope.words, hasPrefix: false }
        : withoutPrefix(envelope.words, gate.prefix);
    const decision = parseDecision(words, gate);
    // A decision needs no prefix, but an "ok" with nothing to confirm was meant for somebody else.
    const isAboutProposal = decision?.kind === 'confirm' || decision?.kind === 'cancel';
    const isDecision =
      CODE.test(decision?.code ?? '') || (isAboutProposal && this.bareYes.meaning(caller).offered);
    if (!isAddressed && !isDecision && !isTalking) return undefined;

    this.limit.count(String(caller.person.id));
    // The limit on the text to be sent is checked exactly later; this leaves room for its verb.
    assertWithinLimit(words.slice(256));
    // Where the person is alone with the bot, nobody else can have posted a copy of its message.
    const isOriginal = envelope.quote?.isRecognised && this.chats.isPrivate(caller);
    const quote = isOriginal ? { ...envelope.quote, isDelimited: true } : envelope.quote;
    return { admitted: { ...envelope, caller, gate, words, isForHub, quote, decision } };
  }
}

/** In a terminal or an editor, the token itself says who is speaking. */
export function ownChat(person: Person, conversation = 'chat'): Caller {
  return { person, via: conversation, chat: {} };
}

function withoutPrefix(text: string, prefix: string): { words: string; hasPrefix: boolean } {
  for (const each of [prefix, ...ALWAYS_ACCEPTED]) {
    if (each === '' || fold(text.slice(0, each.length)) !== fold(each)) continue;
    const rest = text.slice(each.length);
    // "aim higher" does not start with "ai".
    if (/\w$/.test(each) && /^[\w-]/.test(fold(rest.slice(0, 1)))) continue;
    return { words: rest.replace(/^[\s,:，：]+/, ''), hasPrefix: true };
  }
  return { words: text, hasPrefix: false };
}
