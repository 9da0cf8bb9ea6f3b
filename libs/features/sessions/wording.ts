import { remediesForCheck } from '#features/checks';
import type { Voice } from '#phrases';
import { problemOf, type Session } from '#protocol';
import { inParagraphs, type Line } from '#text';
import { describeSession } from '#wording';

/** This is what `status` shows, in chat and in the CLI. */
export function overview(voice: Voice, session: Session): Line[] {
  const { id, handle, reply, status, problem } = session;
  const remedies = remediesForCheck(voice, session);
  // The output follows whole, so the line with its gist is left out.
  const description = describeSession(
    voice,
    remedies ? { ...session, problem: { ...problem!, text: '' } } : session,
  );
  const isExplained = !!reply || status === 'offline' || !!problemOf(session);
  return inParagraphs<Line>(
    isExplained ? description : [...description, voice.say('no-reply-yet')],
    remedies && [voice.say('check-output'), { code: problem!.text }, remedies],
    !!reply && [voice.say('reply-from', { handle }), { quote: reply }],
    reply?.endsWith('…') && [
      { choices: [`read ${id}`], hint: voice.say('reply-whole', { handle }) },
    ],
  );
}
