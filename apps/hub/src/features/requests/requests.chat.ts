import { answerRequest, approveRequest, denyRequest, listRequests } from '#features/requests';
import { phrase, Refusal } from '#phrases';
import { CODE, type Proposal, type RequestDecision, type WorkerRequest } from '#protocol';
import { inParagraphs } from '#text';
import type { Reply, ReplyItem } from '../../core/conversations/reply.js';
import { tidy, wordsOf } from '../../core/messenger/arguments.js';
import { command, type ChatScope, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';
import { REQUESTS_SHOWN } from './answers.service.js';

const ROW = /^\d{1,3}$/;
const MISTYPED_CODE = /^(?=.*\d)[a-z\d]{3,5}$/;

const follow = (chat: ChatScope, proposal: Proposal): Promise<Reply> => chat.follow(proposal);

function listed({ voice }: ChatScope, open: WorkerRequest[], isWhole = false): Reply {
  if (open.length === 0) return [voice.say('no-requests')];
  const entries = open
    .slice(0, REQUESTS_SHOWN)
    .map((request, index) => [{ request, isWhole, row: open.length > 1 ? index + 1 : undefined }]);
  const count = open.length - entries.length;
  return inParagraphs<ReplyItem>(...entries, count > 0 && voice.say('and-more', { count }));
}

/** One that cannot be approved does not keep the others waiting. */
function approve(codes: string[]): Command {
  const first = command(approveRequest, { code: codes[0]! }, follow);
  if (codes.length === 1) return first;
  const approveOne = (chat: ChatScope, code: string): Promise<Reply> =>
    chat.carryOut(approveRequest, { code }).then(
      (proposal) => chat.follow(proposal),
      (error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        return [{ phrases: [phrase('about-code', { code }), error.reason] }];
      },
    );
  return {
    ...first,
    run: async (chat) =>
      (await Promise.all([...new Set(codes)].map((code) => approveOne(chat, code)))).flat(),
  };
}

/** Unless only one request can be meant, it shows what there is to answer. */
const approveShown: Command = {
  effect: 'immediate',
  intent: approveRequest,
  input: {},
  async run(chat) {
    const code = chat.soleRequest;
    if (code) return chat.follow(await chat.carryOut(approveRequest, { code }));
    const open = await chat.carryOut(listRequests, {});
    return inParagraphs(open.length > 0 && [chat.voice.say('approve-which')], listed(chat, open));
  },
};

function forDecision({ kind, code, others = [], text }: RequestDecision): Command | undefined {
  if (!code) return approveShown;
  if (kind === 'approve') return approve([code, ...others]);
  if (kind === 'deny') return command(denyRequest, { code, reason: text }, follow);
  return kind === 'answer'
    ? command(answerRequest, { code, answer: text ?? '' }, follow)
    : undefined;
}

export const REQUESTS_VERBS: Verb[] = [
  {
    // An answer without its code, or with one that is mistyped, shows what there is to answer.
    words: ['requests', 'request', 'approve', 'deny', 'always', '请求', '批准', '拒绝'],
    help: 'help-requests',
    forDecision,
    parse(rest) {
      const word = tidy(rest);
      const code = CODE.test(word) || ROW.test(word) ? word : undefined;
      const isAttempt = (each: string): boolean =>
        [CODE, ROW, MISTYPED_CODE].some((form) => form.test(each));
      if (!wordsOf(rest).every(isAttempt)) return undefined;
      return command(listRequests, { code }, (chat, open) => listed(chat, open, !!code));
    },
  },
];
