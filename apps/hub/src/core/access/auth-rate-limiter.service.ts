import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import { LiveSettings } from '#config';
import { Refusal } from '#phrases';
import { Endpoint, type Peer } from './endpoint.js';

const LINK_CODES = { tries: 5, withinMs: 15 * 60_000 };

/** Past a few wrong secrets from one source, no new one is looked at, right or wrong. */
@Injectable()
export class AuthRateLimiter {
  private readonly wrongTokens = new QuickLRU<string, { count: number }>({
    maxSize: 10_000,
    maxAge: 60_000,
  });
  private readonly wrongCodes = new QuickLRU<string, { count: number }>({
    maxSize: 10_000,
    maxAge: LINK_CODES.withinMs,
  });
  /** Accepted tokens are remembered, so that somebody who guesses does not lock out the others behind the same address. */
  private readonly accepted = new QuickLRU<string, true>({ maxSize: 10_000 });

  constructor(
    private readonly settings: LiveSettings,
    private readonly endpoint: Endpoint,
  ) {}

  token<Found>(from: Peer, token: string, find: () => Found | undefined): Found | undefined {
    const address = this.endpoint.addressOf(from);
    const key = `${address} ${token}`;
    if (this.accepted.has(key)) return find();
    const found = limited(
      this.wrongTokens,
      address,
      this.settings.current.limits.wrong_tokens_per_minute,
      find,
    );
    if (found) this.accepted.set(key, true);
    return found;
  }

  linkCode<Found>(sender: string, find: () => Found | undefined): Found | undefined {
    return limited(this.wrongCodes, sender, LINK_CODES.tries, find);
  }
}

function limited<Found>(
  wrong: QuickLRU<string, { count: number }>,
  source: string,
  limit: number,
  find: () => Found | undefined,
): Found | undefined {
  const tally = wrong.get(source);
  if (tally && tally.count >= limit)
    throw new Refusal('too-many-guesses', { minutes: wrong.maxAge / 60_000 });
  const found = find();
  if (found) return found;
  if (tally) tally.count++;
  else wrong.set(source, { count: 1 });
  return undefined;
}
