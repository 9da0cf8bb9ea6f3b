import { Injectable } from '@nestjs/common';
import type { CookieOptions, Request } from 'express';
import { LiveSettings } from '#config';
import { createSignInLink, getSignIn, signIn, signOut } from '#features/sign-in';
import { PersonInfo, type InputOf, type ResultOf } from '#protocol';
import { AuthRateLimiter } from '../../core/access/auth-rate-limiter.service.js';
import type { Caller } from '../../core/access/caller.js';
import { People } from '../../core/access/people.repository.js';
import { TokenService } from '../../core/access/tokens.service.js';
import { Handles } from '../../core/conductor/handles.js';
import { Browsers } from '../../core/http/browsers.service.js';
import { ClientEvents } from '../../core/http/client-events.service.js';
import { Serves, type HttpContext } from '../../core/http/serves.js';
import { BrowserTokens, SIGN_IN_LIFETIME_MS } from './browser-tokens.service.js';

@Injectable()
export class SignInService {
  constructor(
    private readonly browserTokens: BrowserTokens,
    private readonly browsers: Browsers,
    private readonly people: People,
    private readonly tokens: TokenService,
    private readonly rateLimiter: AuthRateLimiter,
    private readonly settings: LiveSettings,
    private readonly events: ClientEvents,
  ) {}

  @Handles(createSignInLink)
  link(caller: Caller): ResultOf<typeof createSignInLink> {
    const code = this.browserTokens.createLink(caller);
    // In the fragment, the code reaches no log, and a link preview cannot use it up.
    return { path: `/sign-in#${code}`, publicUrl: this.settings.current.hub.public_url };
  }

  @Serves(getSignIn)
  current({ request }: HttpContext): ResultOf<typeof getSignIn> {
    const token = this.browsers.tokenIn(request.headers, request.method);
    const holder = token
      ? this.rateLimiter.token(request, token, () => this.tokens.holderOf(token))
      : undefined;
    return holder?.kind === 'person' ? { person: this.people.info(holder.person) } : {};
  }

  @Serves(signIn)
  signIn({ request, response }: HttpContext, body: InputOf<typeof signIn>): PersonInfo {
    this.browsers.assertOwnPage(request.headers, request.method);
    const former = this.browsers.tokenIn({ ...request.headers, authorization: '' }, request.method);
    const { person, token } = this.browserTokens.signIn(body.token.trim(), request, former);
    if (former) this.events.replaceToken(former, token);
    response.cookie(this.browsers.cookieName, token, {
      ...cookieFor(request),
      maxAge: SIGN_IN_LIFETIME_MS,
    });
    return this.people.info(person);
  }

  @Serves(signOut)
  signOut({ request, response }: HttpContext): object {
    this.browserTokens.signOut(this.browsers.tokenIn(request.headers, request.method)!);
    response.clearCookie(this.browsers.cookieName, cookieFor(request));
    return {};
  }
}

function cookieFor({ headers }: Request): CookieOptions {
  return { httpOnly: true, sameSite: 'strict', secure: headers.origin?.startsWith('https:') };
}
