import type { Voice } from '#phrases';
import { problemOf, type Session } from '#protocol';
import { inParagraphs, type Line } from '#text';
import { describeSession } from '#wording';

/** This is what `status` shows, in chat and in the CLI. */
export function overview(voice: Voice, session: Session): Line[] {
  const { id, handle, reply, status } = session;
  const description = describeSession(voice, session);
  if (!reply) {
    const isExplained = status === 'offline' || problemOf(session);
    return isExplained ? description : [...description, voice.say('no-reply-yet')];
  }
  return inParagraphs<Line>(
    description,
    [voice.say('reply-from', { handle }), { quote: reply }],
    reply.endsWith('…') && [
      { choices: [`read ${id}`], hint: voice.say('reply-whole', { handle }) },
    ],
  );
}
