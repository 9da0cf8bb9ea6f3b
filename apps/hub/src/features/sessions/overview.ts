import { Voice } from '#phrases';
import { Session } from '#protocol';
import { inParagraphs, type Line } from '#text';
import { describeSession } from '#wording';

export function overview(voice: Voice, session: Session): Line[] {
  const { id, handle, reply, status } = session;
  const description = describeSession(voice, session);
  if (!reply)
    return status === 'offline' ? description : [...description, voice.say('no-reply-yet')];
  return inParagraphs<Line>(
    description,
    [voice.say('reply-from', { handle }), { quote: reply }],
    reply.endsWith('…') && [
      { choices: [`read ${id}`], hint: voice.say('reply-whole', { handle }) },
    ],
  );
}
