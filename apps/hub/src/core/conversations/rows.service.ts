import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { Caller } from '../access/caller.js';

/** A list holds a session's id for each row. A row that was never shown is empty. */
type List = readonly string[];

/**
 * This keeps the last numbered list in each place where a person reads one. A list that shows no numbers, as
 * for completion, the board or an MCP client, is not kept, and so changes nobody's rows.
 */
@Injectable()
export class Rows {
  private readonly inChats = new QuickLRU<string, List>({ maxSize: 1000 });
  /** Each run of a script is a new shell, and these must not crowd the chats out. */
  private readonly elsewhere = new QuickLRU<string, List>({ maxSize: 300 });

  /** `from` is how many rows of the same list came before these. */
  note(caller: Caller, sessions: { id: string }[], from = 0): void {
    if (caller.shell?.showsRows === false) return;
    const earlier = this.last(caller);
    const list = [
      ...Array.from({ length: from }, (_, index) => earlier[index] ?? ''),
      ...sessions.map(({ id }) => id),
    ];
    // The console shows what is said in an IM chat, but the IM shows nothing of the console.
    const mirrored = caller.chat?.platform ? placesOf({ ...caller, chat: {} }) : [];
    for (const place of [...placesOf(caller), ...mirrored]) this.lists(caller).set(place, list);
  }

  last(caller: Caller): List {
    return this.listsOf(caller)[0] ?? [];
  }

  /** A shell and its terminal give different ids once a script or a wrapper has listed there. */
  idsAt(caller: Caller, row: number): string[] {
    return this.listsOf(caller).map((list) => list[row - 1] ?? '');
  }

  private listsOf(caller: Caller): List[] {
    return placesOf(caller)
      .map((place) => this.lists(caller).get(place))
      .filter((list) => list !== undefined);
  }

  private lists({ chat }: Caller): QuickLRU<string, List> {
    return chat ? this.inChats : this.elsewhere;
  }
}

/** A list of requests has numbers of its own, and holds a code for each. */
@Injectable()
export class RequestRows extends Rows {}

export function placesOf({ person, via, tokenId, chat, shell }: Caller): string[] {
  if (chat) return [`${person.id} ${chat.platform ? 'im' : 'own'} ${via}`];
  if (shell) return [`${tokenId} shell ${shell.id}`, `${tokenId} terminal ${shell.terminal ?? ''}`];
  return via === 'http' ? [`${tokenId} http`] : [];
}
