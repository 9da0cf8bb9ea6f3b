import { answerRequest, approveRequest, denyRequest, listRequests } from '#features/requests';
import {
  CODE,
  Proposal,
  type Fields,
  type InputOf,
  type Intent,
  type RequestDecision,
} from '#protocol';
import { inParagraphs } from '#text';
import type { Reply } from '../../core/conversations/reply.js';
import { tidy } from '../../core/messenger/arguments.js';
import { command, type ChatScope, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const REQUESTS_SHOWN = 5;

async function showRequests(
  chat: ChatScope,
  input: InputOf<typeof listRequests>,
): Promise<Reply | string> {
  const open = await chat.carryOut(listRequests, input);
  const entries = open
    .slice(0, REQUESTS_SHOWN)
    .map((request) => [{ request, isWhole: !!input.code }]);
  return entries.length > 0 ? inParagraphs(...entries) : chat.voice.say('no-requests');
}

function forDecision({ kind, code, text }: RequestDecision): Command {
  if (kind === 'approve') return answering(approveRequest, { code });
  return kind === 'deny'
    ? answering(denyRequest, { code, reason: text })
    : answering(answerRequest, { code, answer: text ?? '' });
}

function answering<Declared extends Intent<Fields, Proposal>>(
  intent: Declared,
  input: InputOf<Declared>,
): Command {
  return command(intent, input, async (chat) =>
    chat.follow((await chat.carryOut(intent, input)) as Proposal),
  );
}

export const REQUESTS_VERBS: Verb[] = [
  {
    // An answer without its code shows what there is to answer.
    words: ['requests', 'request', 'approve', 'deny', '请求', '批准', '拒绝'],
    help: 'help-requests',
    forDecision,
    parse(rest) {
      const code = tidy(rest) || undefined;
      return !code || CODE.test(code) ? command(listRequests, { code }, showRequests) : undefined;
    },
  },
];
