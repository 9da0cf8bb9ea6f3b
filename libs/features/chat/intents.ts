import { coreSchemas, endpoint, field, gives, intent, optional } from '#protocol';

export const sendChatMessage = endpoint({
  about: 'One exchange of a conversation. Each line is a part of the reply.',
  route: 'POST /api/chat',
  accepts: ['person', 'bridge'],
  input: {
    text: field.longText("With cc-connect's sender header, if there is one."),
    conversation: optional(field.text({ about: 'Names the conversation, never the speaker.' })),
    relayed: field.flag('Set by the bridge when its client is cc-connect.'),
  },
  result: gives.lines(coreSchemas, 'ReplyPart'),
});

export const listConversations = intent({
  about: 'Your conversations, IM ones included, most recent first.',
  route: 'GET /api/chat/conversations',
  role: 'viewer',
  effect: 'read',
  inPerson: true,
  input: {},
  result: gives.list(coreSchemas, 'ConversationInfo'),
});

export const listChatLines = intent({
  about: 'What was lately said in one of them, since the hub started.',
  route: 'GET /api/chat/lines',
  role: 'viewer',
  effect: 'read',
  inPerson: true,
  input: { key: field.text() },
  result: gives.list(coreSchemas, 'ChatLine'),
});
