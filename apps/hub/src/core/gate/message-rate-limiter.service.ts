import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import { LiveSettings } from '#config';
import { Refusal } from '#phrases';

@Injectable()
export class MessageRateLimiter {
  private readonly minutes = new QuickLRU<string, { messages: number }>({
    maxSize: 10_000,
    maxAge: 60_000,
  });

  constructor(private readonly settings: LiveSettings) {}

  count(speaker: string): void {
    const limit = this.settings.current.limits.turns_per_minute;
    const minute = this.minutes.get(speaker);
    if (!minute) this.minutes.set(speaker, { messages: 1 });
    else if (++minute.messages > limit) throw new Refusal('too-many-turns', { limit });
  }
}
