import { describeProposal, exactText, progressPhrases } from '#wording';
import { decisionWords } from '../decision.js';
import type { Reply } from './reply.js';

export const pendingReply: Reply<'pending'> = ({ voice, gate, out }, proposals) => {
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
};
