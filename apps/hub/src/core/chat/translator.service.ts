import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { Voice } from '#phrases';
import type { Language } from '#protocol';
import { hasChinese } from '#text';
import type { Caller } from '../access/caller.js';
import { Conversations } from '../conversations/conversations.service.js';

/** Chinese speakers type these too, so they say nothing about the language. */
const NEUTRAL = /^(ok|y|n|[^a-z]*)[^a-z]*$/i;
/** A session's name is not the person's choice of words. */
const REFERENCE = /(?<=^|\s)(@|[\w.-]+:)\S+/g;

/** This chooses the language: the person's setting, else the hub's, else the one that they wrote in. */
@Injectable()
export class Translator {
  constructor(
    private readonly settings: LiveSettings,
    private readonly conversations: Conversations,
  ) {}

  replyingTo(caller: Caller, words: string): Voice {
    const language = languageOf(words);
    if (language) this.conversations.setLanguage(caller, language);
    return this.in(caller);
  }

  in(caller: Caller): Voice {
    const { language, timeZone } = caller.person;
    return new Voice(
      language ?? this.choose(this.conversations.of(caller).language),
      // The hub's own zone may not be the reader's, so it is named.
      timeZone ? { timeZone } : { timeZoneName: 'short' },
    );
  }

  isSet({ person }: Caller): boolean {
    return !!person.language || this.settings.current.chat.language !== 'auto';
  }

  /** Somebody who has not been let in has no setting and no conversation. */
  forStranger(words: string): Voice {
    return new Voice(this.choose(languageOf(words)));
  }

  private choose(written: Language | undefined): Language {
    const { language } = this.settings.current.chat;
    return language === 'auto' ? (written ?? 'en') : language;
  }
}

function languageOf(words: string): Language | undefined {
  const own = words.slice(0, 500).replace(REFERENCE, '');
  if (hasChinese(own)) return 'zh';
  return NEUTRAL.test(own) ? undefined : 'en';
}
