import type { Voice } from '#phrases';
import type { InputOf, Intent, ResultOf } from '#protocol';
import { inParagraphs } from '#text';
import type { Reply, ReplyItem } from '../conversations/reply.js';
import { command, continueWith, type Command } from './command.js';

/** More would not fit one IM message. */
const SHOWN = 20;

/** It gives this page's part of a list. A reply may have several lists, each with its own size. */
export type Page = <Item>(items: readonly Item[], size?: number) => Item[];

/** Each `more` carries the intent out again, so that it shows only what the person still may see. */
export function inPages<Declared extends Intent>(
  intent: Declared,
  input: InputOf<Declared>,
  present: (voice: Voice, result: ResultOf<Declared>, page: Page) => Reply | string,
  index = 0,
): Command {
  return command(intent, input, (chat, result, given) => {
    let [shown, count] = [0, 0];
    const reply = present(chat.voice, result, (items, size = SHOWN) => {
      const part = items.slice(index * size, (index + 1) * size);
      shown += part.length;
      count += Math.max(0, items.length - (index + 1) * size);
      return part;
    });
    // A reply that is whole leaves `more` with whatever was cut before it.
    if (index === 0 && count === 0) return reply;
    const next = count > 0 && inPages(intent, given, present, index + 1);
    return inParagraphs<ReplyItem>(
      shown > 0 ? reply : chat.voice.say('nothing-more'),
      continueWith(chat, next, chat.voice.say('list-more', { count })),
    );
  });
}
