import { VERBS } from '../../messenger/verbs.js';
import { decisionWords } from '../decision.js';
import type { Exchange } from '../exchange.js';

export function helpReply({ voice, gate }: Exchange): string {
  const entries = VERBS.flatMap(({ help }) => help?.[voice.language === 'zh' ? 1 : 0] ?? []);
  const lines = [...entries, voice.say('help-notices'), voice.say('help-decisions')].map(
    (entry) => `- ${entry}`,
  );
  return `${lines.join('\n')}\n\n${voice.say('help-footer', decisionWords(gate, voice.language))}`;
}
