import { ConnectedSocket, SubscribeMessage } from '@nestjs/websockets';
import { field, LIMITS, type Acknowledgement, type Values } from '#protocol';
import { reaches } from '../../core/access/caller.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { callerOf, DONE, ForClients, ValidBody, type Client } from '../../core/http/client.js';
import { Leases } from './leases.service.js';
import { Mirrors } from './mirrors.service.js';

const WATCH = { session: field.session() };
const TYPE = { lease: field.text(), keys: field.text({ max: LIMITS.textBytes }) };

@ForClients()
export class TerminalGateway {
  private readonly stopFrames = new WeakMap<Client, () => void>();

  constructor(
    private readonly targets: Targets,
    private readonly mirrors: Mirrors,
    private readonly leases: Leases,
  ) {}

  @SubscribeMessage('terminal.watch')
  async watch(
    @ConnectedSocket() client: Client,
    @ValidBody(WATCH) input: Values<typeof WATCH>,
  ): Promise<Acknowledgement<null>> {
    this.stopFrames.get(client)?.();
    let isWanted = true;
    this.stopFrames.set(client, () => void (isWanted = false));
    if (input.session === undefined) return DONE;
    const session = this.targets.readable(callerOf(client), input.session);
    const stop = await this.mirrors.watch(session, (frame) => {
      if (reaches(callerOf(client).person, session.host))
        client.emit('frame', { session: session.id, frame });
    });
    if (isWanted && client.connected) {
      const leave = this.leases.attend(callerOf(client), session.id);
      this.stopFrames.set(client, () => {
        stop();
        leave();
      });
    } else stop();
    return DONE;
  }

  @SubscribeMessage('terminal.type')
  async type(
    @ConnectedSocket() client: Client,
    @ValidBody(TYPE) { lease, keys }: Values<typeof TYPE>,
  ): Promise<Acknowledgement<null>> {
    await this.leases.type(callerOf(client), lease, keys);
    return DONE;
  }

  handleDisconnect(client: Client): void {
    this.stopFrames.get(client)?.();
  }
}
