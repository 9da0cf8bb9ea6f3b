import type { Voice } from '#phrases';
import type { Message, Session } from '#protocol';
import { clip, quoted, verbatim } from '#text';
import { describeSession } from '#wording';
import type { Reply } from './reply.js';

const MESSAGE_CHARS = 400;
/** More messages than this would not fit one IM message; `more` gives the earlier ones. */
const MESSAGES_SHOWN = 8;

export const screenReply: Reply<'screen'> = ({ voice }, { session: { handle }, screen }) => {
  // Rules as wide as the pane, and runs of blank rows, are mere clutter on a phone.
  const tidied = screen.text
    .replace(/([─╌━])\1{24,}/g, (rule) => rule.slice(0, 24))
    .replace(/\n{3,}/g, '\n\n');
  return `${voice.say('screen-of', { handle })}\n${verbatim(tidied)}`;
};

export const excerptReply: Reply<'excerpt'> = ({ voice }, { session, message, slice }, intent) => {
  if (!slice) return { text: overview(voice, session) };
  const { handle } = session;
  const heading = intent.message
    ? voice.say('message-from', { handle })
    : `${describeSession(voice, session).join('\n')}\n\n${voice.say('reply-from', { handle })}`;
  const text = `${heading}\n${quoted(slice.text)}`;
  const from = slice.from + slice.text.length;
  if (from >= slice.length) return { text };
  return {
    text: `${text}\n\n${voice.say('text-continues', { count: slice.length - from })}`,
    more: { ...intent, session: session.id, message, from },
  };
};

export const messagesReply: Reply<'read'> = ({ voice }, { session, page }, intent) => {
  const shown = page.messages.slice(-MESSAGES_SHOWN);
  if (!shown[0]) return { text: voice.say('no-reply-yet') };
  const text = shown.map((message) => attributed(voice, session, message)).join('\n\n');
  if (!page.earlier && shown.length === page.messages.length) return { text };
  return {
    text: `${text}\n\n${voice.say('earlier-messages')}`,
    more: { ...intent, session: session.id, before: shown[0].id },
  };
};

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

function attributed(
  voice: Voice,
  { handle }: Session,
  { id, role, text, length }: Message,
): string {
  const start = clip(text, MESSAGE_CHARS);
  const body = `${voice.say(`role-${role}`, { handle })}\n${quoted(start)}`;
  const isCut = start.length < (length ?? text.length);
  return isCut ? `${body}\n\n${voice.say('message-cut', { handle, id })}` : body;
}
