import type { ChatMessage } from '#protocol';
import { Flag, Text } from './fields.js';

export class ChatBody implements ChatMessage {
  @Text({ max: Infinity, about: "With cc-connect's sender header, if there is one." })
  text!: string;
  @Text({ optional: true, about: 'Names the conversation, never the speaker.' })
  conversation?: string;
  @Flag('Set by the bridge when its client is cc-connect.') relayed?: boolean;
}

export class ConversationQuery {
  @Text() key!: string;
}
