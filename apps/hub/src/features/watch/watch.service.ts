import { Injectable } from '@nestjs/common';
import { muteWatching, setWatching, type Watching } from '#features/watch';
import { Refusal } from '#phrases';
import { splitSessionId, type InputOf } from '#protocol';
import { reaches, type Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { chatOf } from '../../core/notify/outbox.repository.js';
import { EVERYTHING, OWNED, Subscriptions } from '../../core/notify/subscriptions.repository.js';

@Injectable()
export class WatchService {
  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly targets: Targets,
    private readonly directory: Directory,
  ) {}

  @Handles(setWatching)
  watch(caller: Caller, { on, all, host, session }: InputOf<typeof setWatching>): Watching {
    const hosts = this.directory.hostsOf(caller.person);
    if (host && !hosts.some(({ name }) => name === host))
      throw new Refusal('host-unknown', { host });
    const scope = session ? this.targets.readable(caller, session).id : host;
    const ownsAny = hosts.some(({ enrolled }) => enrolled.owner === caller.person.name);
    if (on && !scope && !all && !ownsAny) throw new Refusal('owns-no-host');
    if (on) this.subscriptions.add(chatOf(caller), scope ?? (all ? EVERYTHING : OWNED));
    else this.subscriptions.remove(chatOf(caller), scope);
    return this.watching(caller);
  }

  @Handles(muteWatching)
  mute(caller: Caller, { ms }: InputOf<typeof muteWatching>): Watching {
    this.subscriptions.mute(chatOf(caller), Date.now() + ms);
    return this.watching(caller);
  }

  private watching(caller: Caller): Watching {
    const scopes = this.subscriptions.scopesOf(chatOf(caller));
    const named = scopes
      .filter((scope) => scope !== OWNED && scope !== EVERYTHING)
      .filter((scope) => reaches(caller.person, splitSessionId(scope).host));
    return {
      all: scopes.includes(EVERYTHING),
      owned: scopes.includes(OWNED),
      named: named.map((scope) => this.directory.labelOf(scope)),
    };
  }
}
