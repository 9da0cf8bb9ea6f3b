import { listPending } from '#features/proposals';
import type { Proposal } from '#protocol';
import { inParagraphs } from '#text';
import type { Reply } from '../../core/conversations/reply.js';
import { alone } from '../../core/messenger/arguments.js';
import { command, type ChatScope } from '../../core/messenger/command.js';
import { progressOf } from '../../core/messenger/progress.js';
import type { Verb } from '../../core/messenger/verb.js';

function showPending({ voice, decisionWords }: ChatScope, proposals: Proposal[]): Reply | string {
  const entries = proposals.map((proposal): Reply =>
    // One made elsewhere has not been seen here, so it is shown whole before it can be confirmed.
    proposal.state === 'pending'
      ? [{ proposal }]
      : progressOf(voice, proposal.code, proposal.steps, decisionWords.no),
  );
  return entries.length > 0 ? inParagraphs(...entries) : voice.say('nothing-pending');
}

export const PROPOSALS_VERBS: Verb[] = [
  {
    words: ['pending', '待办', '待确认'],
    help: 'help-pending',
    parse: alone(command(listPending, {}, showPending)),
  },
];
