import { Injectable } from '@nestjs/common';
import { hasRole } from '../access/caller.js';
import { has, type Reply, type ReplyItem } from '../conversations/reply.js';
import { Requests } from '../proposals/requests.service.js';
import type { Reader } from './reply-lines.js';

const CODES_NAMED = 5;

/** Every reply names the open requests that it does not otherwise bring up. */
@Injectable()
export class RequestReminder {
  constructor(private readonly requests: Requests) {}

  after({ caller: { person }, voice }: Reader, reply: Reply): Reply {
    const open = hasRole(person, 'operator') ? this.requests.visibleTo(person) : [];
    const openRequests = open.map(({ code }) => code);
    const mentioned = new Set(reply.flatMap(codesIn));
    const others = openRequests.filter((code) => !mentioned.has(code));
    if (others.length === 0) return [{ openRequests }];
    const codes = others.slice(0, CODES_NAMED).join(', ') + (others[CODES_NAMED] ? ', …' : '');
    return [
      { openRequests },
      { choices: ['requests'], hint: voice.say('requests-open', { codes }) },
    ];
  }
}

function codesIn(item: ReplyItem): unknown[] {
  if (has(item, 'request')) return [item.request.code];
  return has(item, 'phrases') ? item.phrases.map(({ values }) => values?.code) : [];
}
