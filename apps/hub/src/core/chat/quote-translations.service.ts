import { Injectable } from '@nestjs/common';
import { Refusal, type Voice } from '#phrases';
import { clip, languageOfProse, quoted } from '#text';
import type { Caller } from '../access/caller.js';
import { Messenger } from '../messenger/messenger.service.js';
import { Translator } from './translator.service.js';

/** A translation is an extra, so it may hold a reply up for no longer than this. */
const TIMEOUT_MS = 20_000;
const MOST_CHARS = 6000;

/** For a person with a reply language set: worker text in another language, again in theirs. */
@Injectable()
export class QuoteTranslations {
  constructor(
    private readonly messenger: Messenger,
    private readonly translator: Translator,
  ) {}

  /** The paragraph to put after `reply`, whose quoted lines are the workers' words; or nothing. */
  async after(
    caller: Caller,
    voice: Voice,
    reply: string,
    turnOver?: AbortSignal,
  ): Promise<string> {
    if (!this.messenger.hasModel || !this.translator.isSet(caller)) return '';
    const quotes = reply.replace(/^(`{3,})\n[^]*?\n\1$/gm, '').match(/(^>.*\n?)+/gm) ?? [];
    const foreign = quotes
      .map((quote) => quote.replace(/^> ?/gm, '').trim())
      .filter((text) => (languageOfProse(text) ?? voice.language) !== voice.language)
      .join('\n\n');
    if (!foreign) return '';
    try {
      const signal = AbortSignal.any([
        AbortSignal.timeout(TIMEOUT_MS),
        ...(turnOver ? [turnOver] : []),
      ]);
      const translation = await this.messenger.translate(
        clip(foreign, MOST_CHARS),
        voice.language,
        signal,
      );
      return `${voice.say(foreign.length > MOST_CHARS ? 'translation-partial' : 'translation')}\n${quoted(translation)}`;
    } catch (error) {
      return `${voice.say('no-translation')} ${voice.tell(Refusal.reasonFor(error))}`;
    }
  }
}
