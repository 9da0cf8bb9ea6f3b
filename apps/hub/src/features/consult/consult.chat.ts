import { askSession, consultFooter, stopConsults, type ConsultPart } from '#features/consult';
import { proposeInterrupt } from '#features/control';
import { proposeSend } from '#features/send';
import { phrase, Refusal } from '#phrases';
import { Phrase, type InputOf } from '#protocol';
import { masked } from '#secrets';
import { labelOf } from '#wording';
import { hasRole } from '../../core/access/caller.js';
import { INVITES_YES } from '../../core/conversations/reply.js';
import { log } from '../../core/log.js';
import { alone, targetsAndText } from '../../core/messenger/arguments.js';
import {
  command,
  orHeldWords,
  type ChatScope,
  type Command,
} from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

/** `apply` sends the last of these in each conversation. */
const advice = new WeakMap<
  ChatScope['memory'],
  { session: string; question: string; text: string }
>();

/** It streams the fork's words while the exchange lasts, and sends what is left through the outbox. */
async function ask(
  chat: ChatScope,
  parts: AsyncIterable<ConsultPart>,
  { session: reference, question }: InputOf<typeof askSession>,
): Promise<string> {
  const { voice, stream } = chat;
  const session = chat.session(reference);
  const [{ id, host }, label] = [session, labelOf(session)];
  let isInExchange = true;
  let [text, held] = ['', ''];

  // The proposal to send the same words may still be open, and a "yes" to the answer is not meant for it.
  const rival = chat.held ? [INVITES_YES] : [];
  stream.write([...rival, voice.say('consult-from', { label }), '']);
  const finished = (async (): Promise<Phrase[]> => {
    for await (const part of parts) {
      if ('usage' in part) {
        advice.set(chat.memory, { session: id, question, text });
        return [...consultFooter(part), phrase('how-to-apply')];
      }
      if (!('text' in part)) continue;
      text += part.text;
      held += part.text;
      if (isInExchange) held = stream.quote(held);
    }
    return [];
  })().catch((error: unknown) => [Refusal.reasonFor(error)]);

  const closing = await stream.untilOver(finished);
  if (closing) {
    stream.quote(held, true);
    return voice.tell(...closing);
  }
  isInExchange = false;
  const phrases = [phrase(held !== text ? 'consult-continues' : 'consult-from', { label })];
  finished
    .then((late) =>
      stream.tellLater({ phrases, quote: held, closing: late, hosts: [host], about: [id] }),
    )
    .catch((error: unknown) => log.failure('Keeping the words of a consult', error));
  return voice.say('consult-later');
}

/** The worker never saw its fork's words, so applying them means sending them. */
const apply: Command = {
  effect: 'proposal',
  input: {},
  async run(chat) {
    const last = advice.get(chat.memory);
    if (!last) throw new Refusal('nothing-to-apply');
    const text = `${chat.voice.say('apply-text', last)}\n\n${masked(last.text)}`;
    return [{ offer: await chat.carryOut(proposeSend, { session: last.session, text }) }];
  },
};

const stop = command(stopConsults, {}, async (chat, { stopped }) => {
  const session = stopped === 0 && chat.currentIfAny();
  const isWorking = session && ['busy', 'waiting', 'stalled'].includes(session.status);
  if (!isWorking || !hasRole(chat.caller.person, 'operator'))
    return chat.voice.say(stopped > 0 ? 'stopped' : 'nothing-to-stop');
  return [{ offer: await chat.carryOut(proposeInterrupt, { session: session.id }) }];
});

export const CONSULT_VERBS: Verb[] = [
  {
    words: ['ask', '询问', '咨询', '问'],
    help: 'help-ask',
    takesText: true,
    parse(rest) {
      const { sessions, text } = targetsAndText(rest, 1);
      const input = { session: sessions[0], question: text };
      return orHeldWords('question', command(askSession, input, ask));
    },
  },
  {
    words: ['stop', '停止'],
    help: 'help-stop',
    parse: alone(stop),
  },
  {
    words: ['apply', '采纳'],
    help: 'help-apply',
    parse: alone(apply),
  },
];
