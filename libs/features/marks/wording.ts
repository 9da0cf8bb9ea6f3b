import { Voice } from '#phrases';
import { Session } from '#protocol';
import { labelAndTopicOf, labelOf } from '#wording';

export function describeMark(voice: Voice, session: Session, wasRenamed: boolean): string {
  const key = wasRenamed
    ? 'renamed'
    : session.hidden
      ? 'hidden'
      : session.pinned
        ? 'pinned'
        : 'unmarked';
  return voice.say(key, { label: key === 'renamed' ? labelAndTopicOf(session) : labelOf(session) });
}
