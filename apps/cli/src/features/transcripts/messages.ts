import type { HubClient } from '#client';
import { readMessage } from '#features/transcripts';
import type { Message, Session } from '#protocol';
import { quoted } from '#text';
import { labelOf } from '#wording';
import { voice } from '../../core/output.js';

export function describeMessages(session: Session, messages: Message[]): string {
  const described = messages.map(({ id, role, text, length }) => {
    const body = `${voice.say(`role-${role}`, { label: labelOf(session) })}\n${quoted(text)}`;
    if (length === undefined) return body;
    return `${body}\n… ${length - text.length} more characters: agentmesh read ${session.handle} --message ${id}`;
  });
  return described.join('\n\n');
}

export async function wholeMessage(hub: HubClient, session: string, id: string): Promise<string> {
  let text = '';
  for (;;) {
    const slice = await hub.call(readMessage, { session, message: id, from: text.length });
    text += slice.text;
    if (text.length >= slice.length) return text;
  }
}
