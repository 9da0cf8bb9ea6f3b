import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Refusal } from '#phrases';
import type {
  Acknowledgement,
  CallInput,
  CallResult,
  HostCall,
  HostStream,
  StreamReport,
} from '#protocol';
import { emitPatiently } from './link-progress.js';

interface Link {
  readonly socket: Socket;
  /** Socket.IO would leave these waiting for their timeout when the socket closes. */
  readonly pending: Set<(error: Error) => void>;
}

export interface HostHolder {
  readonly host: string;
  readonly tokenId: string;
}

/** A host is named by the token that it connected with. */
export function holderOf(socket: Socket): HostHolder {
  return socket.data.principal as HostHolder;
}

/** True when a call failed for want of a response, as opposed to being refused by the host. */
export function isUnanswered(error: unknown): boolean {
  return ['host-offline', 'host-silent'].includes(Refusal.reasonFor(error).key);
}

interface Subscription {
  readonly stream: HostStream;
  readonly listener: (host: string, report: unknown) => void;
}

/** Makes calls to connected hosts, and passes on what they stream. */
@Injectable()
export class HostLinks {
  readonly subscriptions: Subscription[] = [];
  private readonly links = new Map<string, Link>();

  /** Call this while the hub starts: a host's socket gets the subscriptions that exist when it connects. */
  listen<Stream extends HostStream>(
    stream: Stream,
    listener: (host: string, report: StreamReport<Stream>) => void,
  ): void {
    this.subscriptions.push({ stream, listener } as Subscription);
  }

  socketOf(host: string): Socket | undefined {
    return this.links.get(host)?.socket;
  }

  attach(host: string, socket: Socket): void {
    const link: Link = { socket, pending: new Set() };
    this.links.set(host, link);
    socket.on('disconnect', () => {
      if (this.links.get(host) === link) this.links.delete(host);
      for (const reject of link.pending) reject(new Refusal('host-offline', { host }));
    });
  }

  /** Rejects with the host's own refusal, or with one saying that it could not be reached. */
  async call<Call extends HostCall>(
    host: string,
    call: Call,
    input: CallInput<Call>,
    timeoutMs = call.timeoutMs,
  ): Promise<CallResult<Call>> {
    const link = this.links.get(host);
    if (!link) throw new Refusal('host-offline', { host });
    const response = await new Promise<Acknowledgement<unknown>>((resolve, reject) => {
      link.pending.add(reject);
      emitPatiently<Acknowledgement<unknown>>(
        link.socket,
        [call.name, input],
        timeoutMs,
        (given) => {
          link.pending.delete(reject);
          if (given) resolve(given);
          else reject(new Refusal('host-silent', { host }));
        },
      );
    });
    // Nest takes some microtasks to apply a report, so a response would overtake the reports sent before it.
    await yieldToEventLoop();
    if (!response.ok) throw Refusal.from(response.reason);
    return call.result.parse(response.value) as CallResult<Call>;
  }
}
