import { ConnectedSocket, SubscribeMessage } from '@nestjs/websockets';
import {
  field,
  optional,
  Session,
  splitSessionId,
  type Acknowledgement,
  type Values,
} from '#protocol';
import { AccessEvents } from '../../core/access/access.events.js';
import { reaches } from '../../core/access/caller.js';
import { Conductor } from '../../core/conductor/conductor.service.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { callerOf, DONE, ForClients, ValidBody, type Client } from '../../core/http/client.js';
import { TranscriptFeed } from './transcript-feed.js';

const FOLLOW = { session: field.text(), after: optional(field.text()) };

/** Keeps each client up to date with the one transcript that it follows. */
@ForClients()
export class TranscriptsGateway {
  private readonly feeds = new Map<Client, TranscriptFeed>();

  constructor(
    private readonly conductor: Conductor,
    private readonly targets: Targets,
    directory: Directory,
    access: AccessEvents,
  ) {
    directory.on('sessions', ({ changed }) => {
      for (const feed of this.feeds.values()) {
        const session = changed.find(({ id }) => id === feed.session);
        if (session) feed.catchUp(session.revision);
      }
    });
    // The read is refused, so the client hears why its messages stop.
    access.on('changed', () => {
      for (const [client, feed] of this.feeds)
        if (!reaches(callerOf(client).person, splitSessionId(feed.session).host)) void feed.fetch();
    });
  }

  @SubscribeMessage('transcript.follow')
  follow(
    @ConnectedSocket() client: Client,
    @ValidBody(FOLLOW) input: Values<typeof FOLLOW>,
  ): Acknowledgement<Session> {
    const session = this.targets.readable(callerOf(client), input.session);
    this.unfollow(client);
    const feed = new TranscriptFeed(session.id, input.after, this.conductor, client);
    if (client.connected) this.feeds.set(client, feed);
    feed.catchUp(session.revision);
    return { ok: true, value: session };
  }

  @SubscribeMessage('transcript.unfollow')
  unfollow(@ConnectedSocket() client: Client): Acknowledgement<null> {
    this.feeds.get(client)?.stop();
    this.feeds.delete(client);
    return DONE;
  }

  handleDisconnect(client: Client): void {
    this.unfollow(client);
  }
}
