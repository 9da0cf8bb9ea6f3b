import { answerRequest, approveRequest, denyRequest, listRequests } from '#features/requests';
import { CODE, type Proposal, type RequestDecision } from '#protocol';
import { inParagraphs } from '#text';
import type { Reply } from '../../core/conversations/reply.js';
import { tidy } from '../../core/messenger/arguments.js';
import { command, type ChatScope, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const REQUESTS_SHOWN = 5;

function requests(code: string | undefined): Command {
  return command(listRequests, { code }, ({ voice }, open) => {
    const entries = open.slice(0, REQUESTS_SHOWN).map((request) => [{ request, isWhole: !!code }]);
    return entries.length > 0 ? inParagraphs(...entries) : voice.say('no-requests');
  });
}

function forDecision({ kind, code, text }: RequestDecision): Command {
  const follow = (chat: ChatScope, proposal: Proposal): Promise<Reply> => chat.follow(proposal);
  if (kind === 'approve') return command(approveRequest, { code }, follow);
  return kind === 'deny'
    ? command(denyRequest, { code, reason: text }, follow)
    : command(answerRequest, { code, answer: text ?? '' }, follow);
}

export const REQUESTS_VERBS: Verb[] = [
  {
    // An answer without its code shows what there is to answer.
    words: ['requests', 'request', 'approve', 'deny', '请求', '批准', '拒绝'],
    help: 'help-requests',
    forDecision,
    parse(rest) {
      const code = tidy(rest) || undefined;
      return !code || CODE.test(code) ? requests(code) : undefined;
    },
  },
];
