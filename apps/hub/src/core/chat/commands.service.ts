import { Injectable } from '@nestjs/common';
import { describeMark } from '#features/marks';
import { Refusal } from '#phrases';
import { pictureOf } from '#picture';
import type { Proposal } from '#protocol';
import { masked, maskedScreen, secretsIn, secretsInCommand } from '#secrets';
import { Conductor } from '../conductor/conductor.service.js';
import type { IntentKind, IntentResult, OldIntent } from '../conductor/old-intents.js';
import { Conversations } from '../conversations/conversations.service.js';
import type { Command } from '../messenger/verb.js';
import { Announcements } from './announcements.service.js';
import { Confirmations } from './confirmations.service.js';
import { ConsultReplies } from './consult-replies.service.js';
import type { Exchange } from './exchange.js';
import { Relays } from './relays.service.js';
import { extensionsReply } from './replies/extensions.js';
import { helpReply } from './replies/help.js';
import { listReply } from './replies/list.js';
import { pendingReply } from './replies/pending.js';
import type { Reply } from './replies/reply.js';
import {
  changesReply,
  digestReply,
  exportReply,
  searchReply,
  usageReply,
} from './replies/reports.js';
import { excerptReply, messagesReply, overview, screenReply } from './replies/session.js';
import { muteReply, watchReply } from './replies/watch.js';
import { WORK_REPLIES } from './replies/work.js';

const REQUESTS_SHOWN = 5;

/** Has the conductor carry out a command, and puts the result into words. */
@Injectable()
export class Commands {
  private readonly offer = (exchange: Exchange, proposal: Proposal): string =>
    this.confirmations.offer(exchange, proposal);

  private readonly status: Reply<'status'> = (exchange, session) =>
    overview(exchange.voice, session) + this.announcements.about(exchange, session.id);

  private readonly requests: Reply<'requests'> = ({ caller, voice }, open, { code }) =>
    open
      .slice(0, REQUESTS_SHOWN)
      .map((request) =>
        this.announcements.show(caller, voice, request, code ? Infinity : undefined),
      )
      .join('\n\n') || voice.say('no-requests');

  private readonly screen: Reply<'screen'> = (exchange, result, intent) => {
    const mayAwaitApproval = result.session.status === 'waiting';
    const screen = maskedScreen(result.screen, mayAwaitApproval ? secretsInCommand : secretsIn);
    this.relays.sendPicture(exchange.caller, () => pictureOf(screen));
    return screenReply(
      exchange,
      exchange.caller.chat?.platform ? { ...result, screen } : result,
      intent,
    );
  };

  private readonly replies: { [Kind in IntentKind]: Reply<Kind> } = {
    list: listReply,
    use: (exchange, session) =>
      `${exchange.voice.say('now-using')} ${overview(exchange.voice, session)}${this.announcements.about(exchange, session.id)}`,
    status: this.status,
    read: messagesReply,
    excerpt: excerptReply,
    screen: this.screen,
    search: searchReply,
    changes: changesReply,
    usage: usageReply,
    digest: digestReply,
    export: exportReply,
    requests: this.requests,
    pending: pendingReply,
    mark: ({ voice }, session, { name }) => describeMark(voice, session, name !== undefined),
    watch: watchReply,
    mute: muteReply,
    ask: (exchange, consult, { question }) => this.consults.stream(exchange, consult, question),
    stop: ({ voice }, count) => voice.say(count > 0 ? 'stopped' : 'nothing-to-stop'),
    send: this.offer,
    interrupt: this.offer,
    exit: this.offer,
    takeover: this.offer,
    run: this.offer,
    fix: this.offer,
    schedule: this.offer,
    startSchedule: this.offer,
    removeWorktrees: this.offer,
    ...WORK_REPLIES,
    lease: this.offer,
    extensions: extensionsReply,
    changeExtension: this.offer,
  };

  constructor(
    private readonly conductor: Conductor,
    private readonly conversations: Conversations,
    private readonly confirmations: Confirmations,
    private readonly announcements: Announcements,
    private readonly consults: ConsultReplies,
    private readonly relays: Relays,
  ) {}

  async run(exchange: Exchange, command: Command): Promise<string> {
    if (command.kind === 'help') return helpReply(exchange);
    if (command.kind === 'apply') return this.carryOut(exchange, this.applying(exchange));
    const intent =
      command.kind === 'more' ? this.conversations.shown(exchange.caller).more : command;
    return intent ? this.carryOut(exchange, intent) : exchange.voice.say('nothing-more');
  }

  proposes({ kind }: Command): boolean {
    return (
      kind === 'apply' || (kind in this.replies && this.replies[kind as IntentKind] === this.offer)
    );
  }

  /** The worker never saw its fork's answer, so applying it means sending it. */
  private applying({ caller, voice }: Exchange): OldIntent<'send'> {
    const { advice } = this.conversations.shown(caller);
    if (!advice) throw new Refusal('nothing-to-apply');
    const text = `${voice.say('apply-text', { question: advice.question })}\n\n${masked(advice.answer)}`;
    return { kind: 'send', sessions: [advice.session], text };
  }

  private async carryOut<Kind extends IntentKind>(
    exchange: Exchange,
    intent: OldIntent<Kind> & { kind: Kind },
  ): Promise<string> {
    const kind: Kind = intent.kind;
    const result: IntentResult<Kind> = await this.conductor.carryOut<Kind>(exchange.caller, intent);
    const reply = await this.replies[kind](exchange, result, intent);
    if (typeof reply === 'string') return reply;
    this.conversations.shown(exchange.caller).more = reply.more;
    return reply.text;
  }
}
