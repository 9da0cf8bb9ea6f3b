import { ConnectedSocket, SubscribeMessage } from '@nestjs/websockets';
import { listSessions } from '#features/sessions';
import {
  field,
  needsPerson,
  optional,
  Session,
  type Acknowledgement,
  type Values,
} from '#protocol';
import { Conductor } from '../../core/conductor/conductor.service.js';
import { ClientEvents } from '../../core/http/client-events.service.js';
import { callerOf, ForClients, ValidBody, type Client } from '../../core/http/client.js';

const SUBSCRIBE = { days: optional(field.int(0, 1e6)) };

@ForClients()
export class SessionsGateway {
  constructor(
    private readonly events: ClientEvents,
    private readonly conductor: Conductor,
  ) {}

  @SubscribeMessage('sessions.subscribe')
  async subscribe(
    @ConnectedSocket() client: Client,
    @ValidBody(SUBSCRIBE) { days }: Values<typeof SUBSCRIBE>,
  ): Promise<Acknowledgement<Session[]>> {
    this.events.subscribe(client);
    const { items } = await this.conductor.carryOut(callerOf(client), listSessions, {
      all: days !== undefined,
    });
    const since = Date.now() - (days ?? Infinity) * 86_400_000;
    return {
      ok: true,
      value: items.filter(
        (each) =>
          each.status !== 'ended' || each.pinned || needsPerson(each) || each.updatedAt > since,
      ),
    };
  }
}
