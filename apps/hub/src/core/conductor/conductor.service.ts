import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { Caller } from '../access/caller.js';
import type { Handles } from './handler.js';
import { HANDLERS } from './handlers.js';
import type { IntentKind, IntentResult, OldIntent } from './old-intents.js';

/** The one way in for every surface: chat, HTTP, sockets and the CLI all hand their intents here. */
@Injectable()
export class Conductor {
  constructor(private readonly providers: ModuleRef) {}

  async carryOut<Kind extends IntentKind>(
    caller: Caller,
    intent: OldIntent<Kind> & { kind: Kind },
  ): Promise<IntentResult<Kind>> {
    const kind: Kind = intent.kind;
    const handler = this.providers.get<Handles<Kind>>(HANDLERS[kind]);
    return handler[kind](caller, intent);
  }
}
