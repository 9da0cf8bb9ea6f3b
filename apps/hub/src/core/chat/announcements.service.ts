import { Injectable } from '@nestjs/common';
import type { Voice } from '#phrases';
import type { WorkerRequest } from '#protocol';
import { describeRequest } from '#wording';
import { hasRole, type Caller } from '../access/caller.js';
import { Conversations } from '../conversations/conversations.service.js';
import { Requests } from '../proposals/requests.service.js';
import type { Exchange } from './exchange.js';

/** In a list, or beside something else; `requests CODE` shows any length. */
const DETAIL_CHARS = 1500;
const CODES_MENTIONED = 5;

/**
 * Every way in which a request is brought up in a chat. After that a bare "yes" might be meant for
 * the request, so the proposal on offer needs its code.
 */
@Injectable()
export class Announcements {
  constructor(
    private readonly requests: Requests,
    private readonly conversations: Conversations,
  ) {}

  show(caller: Caller, voice: Voice, request: WorkerRequest, chars = DETAIL_CHARS): string {
    this.conversations.shown(caller).requests.add(request.code);
    this.conversations.update(caller, { contested: true });
    return describeRequest(voice, request, chars);
  }

  /** The request that this session has open, as a paragraph to add. */
  about({ caller, voice }: Exchange, session: string): string {
    const request = this.requests.of(session);
    return request ? `\n\n${this.show(caller, voice, request)}` : '';
  }

  /** One line on the open requests that `reply` does not already show. */
  remind({ caller, voice }: Exchange, reply: string): string {
    const open = hasRole(caller.person, 'operator') ? this.requests.visibleTo(caller.person) : [];
    const codes = open.map(({ code }) => code);
    const shown = this.conversations.shown(caller);
    if (codes.some((code) => !shown.requests.has(code)))
      this.conversations.update(caller, { contested: true });
    shown.requests = new Set(codes);
    const others = codes.filter((code) => !reply.includes(code));
    const more = others.length > CODES_MENTIONED ? ', …' : '';
    return others.length > 0
      ? voice.say('requests-open', { codes: others.slice(0, CODES_MENTIONED).join(', ') + more })
      : '';
  }
}
