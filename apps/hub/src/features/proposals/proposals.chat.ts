import { listPending } from '#features/proposals';
import { describeProposal, exactText, progressPhrases } from '#wording';
import { decisionWords } from '../../core/gate/decision.js';
import { alone } from '../../core/messenger/arguments.js';
import { command, type ChatScope } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

async function showPending(chat: ChatScope): Promise<string> {
  const { voice, gate, out } = chat.exchange;
  const proposals = await chat.carryOut(listPending, {});
  const words = decisionWords(gate, voice.language);
  const entries = proposals.map((proposal) => {
    const { code, state, steps } = proposal;
    // One made elsewhere has not been seen here, so it is shown whole before it can be confirmed.
    if (state === 'pending') {
      for (const step of steps) out.keepExact(exactText(step));
      return `${describeProposal(voice, proposal)}\n${voice.say('how-to-confirm-by-code', { ...words, code })}`;
    }
    const lines = steps.map((step) => voice.tell(...progressPhrases(code, step)));
    const canWithdraw = steps.some((step) => step.state === 'waiting');
    return [
      ...lines,
      ...(canWithdraw ? [voice.say('how-to-withdraw', { ...words, code })] : []),
    ].join('\n');
  });
  return entries.join('\n\n') || voice.say('nothing-pending');
}

export const PROPOSALS_VERBS: Verb[] = [
  {
    words: ['pending', '待办', '待确认'],
    help: 'help-pending',
    parse: alone(command(listPending, {}, showPending)),
  },
];
