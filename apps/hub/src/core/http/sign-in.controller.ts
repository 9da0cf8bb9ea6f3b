import { Body, Controller, Get, Post, Req, Res } from '@nestjs/common';
import type { CookieOptions, Request, Response } from 'express';
import { z } from 'zod';
import { LiveSettings } from '#config';
import { PersonInfo } from '#protocol';
import type { Caller } from '../access/caller.js';
import { AuthRateLimiter } from '../access/auth-rate-limiter.service.js';
import { People } from '../access/people.repository.js';
import { SIGN_IN_LIFETIME_MS, SignIns } from '../access/sign-ins.service.js';
import { TokenService } from '../access/tokens.service.js';
import { Accepts, CurrentCaller } from './auth.guard.js';
import { Browsers } from './browsers.service.js';
import { ClientEvents } from './client-events.service.js';
import { SignInBody } from './dto/access.dto.js';
import { Gives } from './openapi.js';

@Controller('api')
export class SignInController {
  constructor(
    private readonly signIns: SignIns,
    private readonly browsers: Browsers,
    private readonly people: People,
    private readonly tokens: TokenService,
    private readonly rateLimiter: AuthRateLimiter,
    private readonly settings: LiveSettings,
    private readonly events: ClientEvents,
  ) {}

  @Post('sign-in-links')
  @Gives(
    z.object({ path: z.string(), publicUrl: z.string().optional() }),
    'A link that signs you in to the console once.',
  )
  link(@CurrentCaller() caller: Caller, @Req() { headers, method }: Request): object {
    const code = this.signIns.createLink(caller, this.browsers.tokenIn(headers, method)!);
    // In the fragment, the code reaches no log, and a link preview cannot use it up.
    return { path: `/sign-in#${code}`, publicUrl: this.settings.current.hub.public_url };
  }

  @Get('sign-in')
  @Accepts('anybody')
  @Gives(
    z.object({ person: PersonInfo.optional() }),
    'Who this browser is signed in as, if anybody.',
  )
  current(@Req() request: Request): object {
    const token = this.browsers.tokenIn(request.headers, request.method);
    const holder = token
      ? this.rateLimiter.token(request, token, () => this.tokens.holderOf(token))
      : undefined;
    return holder?.kind === 'person' ? { person: this.people.info(holder.person) } : {};
  }

  @Post('sign-in')
  @Accepts('anybody')
  @Gives(PersonInfo, "Sets the console's cookie. Needs no token but the one in the body.")
  signIn(
    @Body() body: SignInBody,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): PersonInfo {
    this.browsers.assertOwnPage(request.headers, request.method);
    const former = this.browsers.tokenIn({ ...request.headers, authorization: '' }, request.method);
    const { person, token } = this.signIns.signIn(body.token.trim(), request, former);
    if (former) this.events.replaceToken(former, token);
    response.cookie(this.browsers.cookieName, token, {
      ...cookieFor(request),
      maxAge: SIGN_IN_LIFETIME_MS,
    });
    return this.people.info(person);
  }

  @Post('sign-out')
  @Gives(z.object({}), "Ends the console's cookie.")
  signOut(@Req() request: Request, @Res({ passthrough: true }) response: Response): object {
    this.signIns.signOut(this.browsers.tokenIn(request.headers, request.method)!);
    response.clearCookie(this.browsers.cookieName, cookieFor(request));
    return {};
  }
}

function cookieFor({ headers }: Request): CookieOptions {
  return { httpOnly: true, sameSite: 'strict', secure: headers.origin?.startsWith('https:') };
}
