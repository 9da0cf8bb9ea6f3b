import { Voice } from '#phrases';
import { Session } from '#protocol';
import { quoted } from '#text';
import { describeSession } from '#wording';

export function overview(voice: Voice, session: Session): string {
  const { handle, reply, status } = session;
  const description = describeSession(voice, session).join('\n');
  if (!reply)
    return status === 'offline' ? description : `${description}\n${voice.say('no-reply-yet')}`;
  return [
    description,
    `${voice.say('reply-from', { handle })}\n${quoted(reply)}`,
    ...(reply.endsWith('…') ? [voice.say('reply-whole', { handle })] : []),
  ].join('\n\n');
}
