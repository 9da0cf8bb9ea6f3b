import { Injectable } from '@nestjs/common';
import { pictureOf } from '#picture';
import type { Intent, IntentKind, IntentResult, Proposal } from '#protocol';
import { describeMark, masked, maskedScreen, Refusal, secretsIn, secretsInCommand } from '#text';
import { Conductor } from '../conductor/conductor.service.js';
import { Conversations } from '../conductor/conversations.service.js';
import type { Command } from '../messenger/verb.js';
import { Announcements } from './announcements.service.js';
import { Confirmations } from './confirmations.service.js';
import { ConsultReplies } from './consult-replies.service.js';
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
import type { Turn } from './turn.js';

const REQUESTS_SHOWN = 5;

/** Has the conductor carry out a command, and puts the result into words. */
@Injectable()
export class Commands {
  private readonly offer = (turn: Turn, proposal: Proposal): string =>
    this.confirmations.offer(turn, proposal);

  private readonly status: Reply<'status'> = (turn, session) =>
    overview(turn.voice, session) + this.announcements.about(turn, session.id);

  private readonly requests: Reply<'requests'> = ({ caller, voice }, open, { code }) =>
    open
      .slice(0, REQUESTS_SHOWN)
      .map((request) =>
        this.announcements.show(caller, voice, request, code ? Infinity : undefined),
      )
      .join('\n\n') || voice.say('no-requests');

  private readonly screen: Reply<'screen'> = (turn, result, intent) => {
    const mayAwaitApproval = result.session.status === 'waiting';
    const screen = maskedScreen(result.screen, mayAwaitApproval ? secretsInCommand : secretsIn);
    this.relays.sendPicture(turn.caller, () => pictureOf(screen));
    return screenReply(turn, turn.caller.chat?.platform ? { ...result, screen } : result, intent);
  };

  private readonly replies: { [Kind in IntentKind]: Reply<Kind> } = {
    list: listReply,
    use: (turn, session) =>
      `${turn.voice.say('now-using')} ${overview(turn.voice, session)}${this.announcements.about(turn, session.id)}`,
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
    ask: (turn, consult, { question }) => this.consults.stream(turn, consult, question),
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

  async run(turn: Turn, command: Command): Promise<string> {
    if (command.kind === 'help') return helpReply(turn);
    if (command.kind === 'apply') return this.carryOut(turn, this.applying(turn));
    const intent = command.kind === 'more' ? this.conversations.shown(turn.caller).more : command;
    return intent ? this.carryOut(turn, intent) : turn.voice.say('nothing-more');
  }

  proposes({ kind }: Command): boolean {
    return (
      kind === 'apply' || (kind in this.replies && this.replies[kind as IntentKind] === this.offer)
    );
  }

  /** The worker never saw its fork's answer, so applying it means sending it. */
  private applying({ caller, voice }: Turn): Intent<'send'> {
    const { advice } = this.conversations.shown(caller);
    if (!advice) throw new Refusal('nothing-to-apply');
    const text = `${voice.say('apply-text', { question: advice.question })}\n\n${masked(advice.answer)}`;
    return { kind: 'send', sessions: [advice.session], text };
  }

  private async carryOut<Kind extends IntentKind>(
    turn: Turn,
    intent: Intent<Kind> & { kind: Kind },
  ): Promise<string> {
    const kind: Kind = intent.kind;
    const result: IntentResult<Kind> = await this.conductor.carryOut<Kind>(turn.caller, intent);
    const reply = await this.replies[kind](turn, result, intent);
    if (typeof reply === 'string') return reply;
    this.conversations.shown(turn.caller).more = reply.more;
    return reply.text;
  }
}
