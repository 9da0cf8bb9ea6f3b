import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { phrase, Refusal } from '#phrases';
import { LIMITS, pageCall, type Message, type Session, type TurnEnding } from '#protocol';
import { clip } from '#text';
import { labelOf } from '#wording';
import { Directory } from '../fleet/directory.service.js';
import { HostLinks } from '../fleet/host-links.service.js';
import type { Notice } from './outbox.repository.js';
import { isWorking } from './session-events.service.js';

const QUOTE_CHARS = 2500;
const MESSAGES_READ = 100;
/** A session turns idle a moment before its last words are in the transcript. */
const LAG_RETRIES_MS = [50, 150, 300, 500, 1000];

/** A chat that both asked and watches hears of the turn once, since the key is the same. */
export function turnKey(session: string, turn: string | undefined): string {
  return `turn ${session} ${turn}`;
}

/** It says how a turn ended, in the worker's own last words. */
@Injectable()
export class TurnNotices {
  constructor(
    private readonly links: HostLinks,
    private readonly directory: Directory,
  ) {}

  async endingOf(session: Session, turn: string | undefined): Promise<TurnEnding> {
    const isStillWorking = (): boolean => {
      const now = this.directory.session(session.id);
      return !!now && now.turn === turn && (isWorking(now) || now.status === 'offline');
    };
    if (isStillWorking()) return { state: 'working' };
    let last = await this.lastMessage(session, turn);
    for (const pause of LAG_RETRIES_MS) {
      if (isEnding(last)) break;
      await delay(pause);
      if (isStillWorking()) return { state: 'working' };
      last = await this.lastMessage(session, turn);
    }
    if (last?.role === 'assistant' || (last?.role === 'system' && last.failed))
      return { state: last.failed ? 'failed' : 'finished', message: last };
    return { state: session.status === 'ended' ? 'died' : 'no-answer' };
  }

  /** It gives nothing if the turn has not ended after all. */
  async about(session: Session, turn: string | undefined): Promise<Notice | undefined> {
    const { state, message } = await this.endingOf(session, turn);
    if (state === 'working') return undefined;
    const quote = message && clip(message.text, QUOTE_CHARS);
    const isCut = message && quote!.length < (message.length ?? message.text.length);
    return {
      phrases: [phrase(`notice-${state}`, { label: labelOf(session) })],
      quote,
      closing: isCut
        ? [phrase('message-cut', { handle: session.handle, id: message.id })]
        : undefined,
      hosts: [session.host],
    };
  }

  /** Another turn may have begun already, as when a second message was waiting. */
  private async lastMessage(
    session: Session,
    turn: string | undefined,
  ): Promise<Message | undefined> {
    const { host, localId } = session;
    const { messages } = await this.links.call(host, pageCall, {
      localId,
      last: MESSAGES_READ,
    });
    const start = messages.findLastIndex((each) => (turn ? each.id === turn : isPrompt(each)));
    if (start >= 0 || !turn) return lastOf(untilPrompt(messages.slice(start + 1)));
    const fillsThePage = session.turn === turn && !messages.some(isPrompt);
    return fillsThePage ? lastOf(messages) : this.lastOfEarlierTurn(session, turn);
  }

  /** It reads that turn alone, however much has been said since. */
  private async lastOfEarlierTurn(
    { host, localId }: Session,
    turn: string,
  ): Promise<Message | undefined> {
    const last = LIMITS.pageMessages;
    let latest: Message[] = [];
    try {
      for (let from = turn; ;) {
        const { messages } = await this.links.call(host, pageCall, {
          localId,
          from,
          last,
        });
        const own = untilPrompt(messages.slice(1));
        if (own.length < last - 1) return lastOf([...latest, ...own]);
        [latest, from] = [own, own.at(-1)!.id];
      }
    } catch (error) {
      // The turn has been taken back, or was never in this session.
      if (Refusal.reasonFor(error).key === 'message-unknown') return undefined;
      throw error;
    }
  }
}

function isPrompt({ role }: Message): boolean {
  return role === 'user';
}

function untilPrompt(messages: Message[]): Message[] {
  const next = messages.findIndex(isPrompt);
  return next < 0 ? messages : messages.slice(0, next);
}

/** What the agent adds after a reply, such as a note of a compaction, is not the turn's ending. */
function lastOf(turn: Message[]): Message | undefined {
  return turn.findLast(({ role, failed }) => role !== 'system' || failed) ?? turn.at(-1);
}

function isEnding(message: Message | undefined): boolean {
  return message?.role === 'assistant' || message?.role === 'system';
}
