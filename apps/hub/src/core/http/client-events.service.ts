import { Injectable } from '@nestjs/common';
import { AccessEvents } from '../access/access.events.js';
import { reaches } from '../access/caller.js';
import { tokenOf } from '../access/socket-auth.js';
import { TokenService } from '../access/tokens.service.js';
import { ChatLog } from '../chat/chat-log.service.js';
import { Directory } from '../fleet/directory.service.js';
import { WatchNotices } from '../notify/watch-notices.service.js';
import { ProposalEvents } from '../proposals/proposal.events.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';
import { Proposals } from '../proposals/proposals.service.js';
import { Requests } from '../proposals/requests.service.js';
import { callerOf, type Client } from './client.js';
import { SessionBroadcast } from './session-broadcast.js';
import { throttled } from './throttled.js';

const HOSTS_GAP_MS = 250;

/** Passes what happens in the hub to the clients whose person may know of it. */
@Injectable()
export class ClientEvents {
  readonly clients = new Set<Client>();

  constructor(
    private readonly tokens: TokenService,
    private readonly directory: Directory,
    private readonly requests: Requests,
    access: AccessEvents,
    watch: WatchNotices,
    chatLog: ChatLog,
    proposalEvents: ProposalEvents,
    records: ProposalRecords,
    private readonly proposals: Proposals,
  ) {
    access.on('changed', () => this.clients.forEach((client) => this.reauthenticate(client)));
    const broadcast = new SessionBroadcast(this.clients);
    directory.on('sessions', (change) => broadcast.add(change));
    // After a restart every host comes back at once, and each list names them all.
    const owedHosts = new Set<Client>();
    const sendOwedHosts = throttled(
      () => HOSTS_GAP_MS,
      () => {
        for (const client of owedHosts) this.sendHosts(client);
        owedHosts.clear();
      },
    );
    directory.on('host', (host) => {
      for (const client of this.reaching(host)) owedHosts.add(client);
      sendOwedHosts();
    });
    requests.on('changed', (host) =>
      this.reaching(host).forEach((client) => this.sendRequests(client)),
    );
    watch.on('alert', (alert) =>
      this.reaching(alert.host).forEach((client) => client.emit('alert', alert)),
    );
    chatLog.on('line', (personId, key) =>
      this.of(personId).forEach((client) => client.emit('conversation', key)),
    );
    proposalEvents.on('changed', (id) => {
      const record = this.clients.size > 0 ? records.find(id) : undefined;
      if (record)
        for (const client of this.of(record.authorId))
          client.emit('proposal', proposals.presentToAuthor(record));
    });
  }

  /** On the socket that later changes come by, so that none can overtake it. */
  subscribe(client: Client): void {
    client.data.wantsFleet = true;
    this.sendHosts(client);
    this.sendRequests(client);
    client.emit('proposals', this.proposals.unsettled(callerOf(client)));
  }

  /** A browser that signs in again has a new cookie, which its open tabs are held to from then on. */
  replaceToken(former: string, token: string): void {
    for (const client of this.clients)
      if (tokenOf(client) === former) client.handshake.auth.token = token;
  }

  private sendHosts(client: Client): void {
    client.emit('hosts', this.directory.describeHosts(callerOf(client).person));
  }

  private sendRequests(client: Client): void {
    client.emit('requests', this.requests.visibleTo(callerOf(client).person));
  }

  private reaching(host: string): Client[] {
    return [...this.clients].filter(
      (client) => client.data.wantsFleet && reaches(callerOf(client).person, host),
    );
  }

  private of(personId: number): Client[] {
    return [...this.clients].filter(
      (client) => client.data.wantsFleet && callerOf(client).person.id === personId,
    );
  }

  private reauthenticate(client: Client): void {
    const principal = this.tokens.holderOf(tokenOf(client));
    if (!principal) return void client.disconnect(true);
    client.data.principal = principal;
    if (client.data.wantsFleet) client.emit('access');
  }
}
