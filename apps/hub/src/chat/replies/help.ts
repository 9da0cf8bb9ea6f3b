import { VERBS } from '../../messenger/verbs.js';
import { decisionWords } from '../decision.js';
import type { Turn } from '../turn.js';

export function helpReply({ voice, gate }: Turn): string {
  const entries = VERBS.flatMap(({ help }) => help?.[voice.language === 'zh' ? 1 : 0] ?? []);
  const lines = [...entries, voice.say('help-notices'), voice.say('help-decisions')].map(
    (entry) => `- ${entry}`,
  );
  return `${lines.join('\n')}\n\n${voice.say('help-footer', decisionWords(gate, voice.language))}`;
}
