import { field, gives, intent, optional, PROPOSES } from '#protocol';

export const LONGEST_TALK_MINUTES = 12 * 60;

/** These have no route, since a talk belongs to a conversation. */
export const proposeTalk = intent({
  about: 'Proposes that your messages in this conversation go straight to a session.',
  ...PROPOSES,
  input: {
    session: field.session(),
    minutes: optional(
      field.int(1, LONGEST_TALK_MINUTES, 'Since the last message. By default, 30.'),
    ),
  },
});

export const endTalk = intent({
  about: 'Ends that.',
  role: 'viewer',
  effect: 'immediate',
  input: {},
  result: gives.object(),
});
