import type { Type } from '@nestjs/common';
import type { IntentKind } from '#protocol';
import type { Handles } from './handler.js';
import { ListHandler } from './handlers/list.handler.js';
import { PendingHandler } from './handlers/pending.handler.js';
import { SendHandler } from './handlers/send.handler.js';
import { SessionHandler } from './handlers/session.handler.js';
import { TranscriptHandler } from './handlers/transcript.handler.js';

/** An intent without a handler does not compile. */
export const HANDLERS: { [Kind in IntentKind]: Type<Handles<Kind>> } = {
  list: ListHandler,
  use: SessionHandler,
  status: SessionHandler,
  read: TranscriptHandler,
  excerpt: TranscriptHandler,
  pending: PendingHandler,
  send: SendHandler,
};
