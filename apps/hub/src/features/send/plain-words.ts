import { proposeSend } from '#features/send';
import type { InputOf } from '#protocol';
import { isAction } from '#registry/actions';
import { tidy } from '../../core/messenger/arguments.js';
import { command, type Command } from '../../core/messenger/command.js';
import type { Vocabulary } from '../../core/messenger/verb.js';

const TELL = /^(?:tell\s+|告诉\s*)@?(\S+?)[:：,，]?\s+(?:to\s+)?(\S.*)$/is;
const PRONOUN = /^(it|him|her|它|他)$/;

/** Where the words say whom they are for, it gives them as they would follow `send`. */
export function addressed(text: string, vocabulary: Vocabulary): string | undefined {
  const [, who = '', told] = TELL.exec(text) ?? [];
  if (PRONOUN.test(tidy(who))) return told;
  if (who && vocabulary.isA('session', tidy(who))) return `@${who} ${told}`;
  // A message may also begin with a file for the agent to read, such as `@notes.txt`.
  const first = tidy(/^\S*/.exec(text)![0]).replace(/:$/, '');
  const isFile = /[./]/.test(first) && !vocabulary.isA('session', first);
  if (first.startsWith('@') && !isFile) return text;
  return /^发送(.+)$/s.exec(text)?.[1];
}

/** The words may have been a question, which a read-only copy can answer without disturbing the worker. */
export function proposingWords(input: InputOf<typeof proposeSend>): Command {
  return command(proposeSend, input, (chat, offer) => {
    const session = chat.session(input.session);
    const isAlone = !input.also?.length;
    const isText = offer.steps.some(({ action }) => isAction(action, 'send'));
    if (!isAlone || !isText || !chat.supports(session, 'consult')) return [{ offer }];
    chat.memory.held = { session: session.id, text: input.text };
    return [chat.voice.say('ask-instead'), '', { offer }];
  });
}
