import { Voice } from '#phrases';
import {
  Proposal,
  Session,
  WorkerRequest,
  type Fields,
  type InputOf,
  type Intent,
  type ResultOf,
} from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Exchange } from '../chat/exchange.js';
import type { Shown } from '../conversations/conversations.service.js';
import type { Notice } from '../notify/outbox.service.js';
import type { Verb } from './verb.js';

/** One that can run long also says what `more` is to do, if anything. */
export type Reply = string | { readonly text: string; readonly more?: Command };

/** What a command can do in the chat that it was written in. */
export interface ChatScope {
  readonly caller: Caller;
  readonly voice: Voice;
  readonly exchange: Exchange;
  readonly shown: Shown;
  readonly pointer?: string;
  readonly rowCount: number;
  readonly verbs: readonly Verb[];
  carryOut<Declared extends Intent>(
    intent: Declared,
    input: InputOf<Declared>,
  ): Promise<ResultOf<Declared>>;
  session(reference: string | undefined): Session;
  offer(proposal: Proposal): string;
  follow(proposal: Proposal): Promise<string>;
  announce(request: WorkerRequest, chars?: number): string;
  requestOf(session: string): string;
  sendPicture(draw: () => Promise<Buffer>): void;
  tellLater(notice: Notice): void;
}

/** What a line of the grammar means. It is never a decision. */
export interface Command {
  readonly effect: Intent['effect'];
  /** It is absent for one that works on what the chat remembers, as `more` does. */
  readonly intent?: Intent;
  readonly input: Readonly<Record<string, unknown>>;
  run(chat: ChatScope, input: Command['input']): Reply | Promise<Reply>;
}

type Run<Declared extends Intent> = (
  chat: ChatScope,
  input: InputOf<Declared>,
) => Reply | Promise<Reply>;

/** `run` carries the intent out, and puts its result into words. */
export function command<Declared extends Intent>(
  intent: Declared,
  input: InputOf<Declared>,
  run: Run<Declared>,
): Command {
  return { effect: intent.effect, intent, input, run };
}

export function proposing<Declared extends Intent<Fields, Proposal>>(
  intent: Declared,
  input: InputOf<Declared>,
): Command {
  return command(intent, input, async (chat, given) =>
    chat.offer((await chat.carryOut(intent, given)) as Proposal),
  );
}
