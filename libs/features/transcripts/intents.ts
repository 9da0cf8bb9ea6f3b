import { coreSchemas, field, gives, intent, LIMITS, optional } from '#protocol';

const subagent = optional(
  field.text({ about: "The id of a call that started a subagent: reads that one's transcript." }),
);

export const readMessages = intent({
  about: 'A page of the transcript, counted from its end.',
  route: 'GET /api/sessions/:session/messages',
  role: 'viewer',
  effect: 'read',
  input: {
    session: field.session(),
    last: optional(field.int(1, LIMITS.pageMessages, 'By default, 50.')),
    before: optional(field.text({ about: 'The id of a message: gives the ones before it.' })),
    after: optional(field.text({ about: 'The cursor of a page: gives what came since.' })),
    from: optional(
      field.text({ about: 'The id of a message: gives it and the ones written after it.' }),
    ),
    subagent,
  },
  result: gives.json(coreSchemas, 'MessagePage'),
});

export const readMessage = intent({
  about: 'The uncut text of one message, up to 262,144 characters at a time.',
  route: 'GET /api/sessions/:session/messages/:message',
  role: 'viewer',
  effect: 'read',
  input: {
    session: field.session(),
    message: field.text(),
    from: optional(field.int(0, LIMITS.transcriptLineBytes, 'In UTF-16 units.')),
    chars: optional(field.int(1, LIMITS.sliceChars)),
    subagent,
  },
  result: gives.json(coreSchemas, 'MessageSlice'),
});

export const getTurnEnding = intent({
  about:
    "How the turn of a delivered message ended. With `wait`, it also answers when the session's status changes.",
  route: 'GET /api/sessions/:session/turns/:turn',
  role: 'viewer',
  effect: 'read',
  input: {
    session: field.session(),
    turn: field.text(),
    wait: optional(field.int(0, 30, 'Seconds to wait for the result.')),
  },
  result: gives.json(coreSchemas, 'TurnEnding'),
});

export const exportSession = intent({
  about: 'The whole transcript as Markdown. A failure on the way breaks the connection.',
  route: 'GET /api/sessions/:session/export',
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.file('text/markdown'),
});
