import type { Transcript } from '#agents';
import { LIMITS } from '#protocol';

/** This is about 75,000 tokens, which fits the context of any current model. */
const EXCERPT_CHARS = 300_000;

/** Gives the conversation from its latest compaction onward, or as much of its end as fits. */
export function excerptOf(transcript: Transcript): string {
  const newestFirst: string[] = [];
  let chars = 0;
  let before: string | undefined;
  for (let hasMore = true; hasMore;) {
    const { messages, earlier } = transcript.page({ last: LIMITS.pageMessages, before });
    before = messages[0]?.id;
    hasMore = earlier;
    for (const { role, text, compaction } of messages.reverse()) {
      chars += text.length;
      if (compaction || chars > EXCERPT_CHARS) return newestFirst.reverse().join('\n\n');
      newestFirst.push(`[${role}] ${text}`);
    }
  }
  return newestFirst.reverse().join('\n\n');
}
