import { z } from 'zod';

/** One message from a person, as a chat client hands it to the hub. */
export interface ChatMessage {
  /** As received, with cc-connect's sender header if there is one. */
  text: string;
  /** Names the conversation. Where cc-connect's key names a sender, the header must agree. */
  conversation?: string;
  /** True when the client is cc-connect, where anybody in the IM may be speaking. */
  relayed?: boolean;
}

/** A reply comes as lines of JSON, one for each part. A reply with no parts means silence. */
export const ReplyPart = z.object({
  text: z.string(),
  choices: z
    .array(z.object({ command: z.string() }))
    .optional()
    .describe('What the person may do next. To take a choice, send its command as a message.'),
});
export type ReplyPart = z.infer<typeof ReplyPart>;

/** A message to an IM chat that is part of no exchange. */
export interface Push {
  /** The same when it is sent again. */
  id: string;
  conversation: string;
  text: string;
  /** In base64. */
  png?: string;
}

export const ConversationInfo = z.object({
  key: z.string(),
  platform: z.string().optional().describe('Set for a chat in an IM.'),
  current: z.string().optional().describe('The current session.'),
  updatedAt: z.number(),
});
export type ConversationInfo = z.infer<typeof ConversationInfo>;

export const ChatLine = z.object({
  from: z.enum(['person', 'hub']),
  text: z.string(),
  at: z.number(),
});
export type ChatLine = z.infer<typeof ChatLine>;
