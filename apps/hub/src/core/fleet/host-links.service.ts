import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Refusal } from '#phrases';
import type { Acknowledgement, CallInput, CallResult, HostCall, HostReport } from '#protocol';

interface Link {
  readonly socket: Socket;
  /** Socket.IO would leave these waiting for their timeout when the socket closes. */
  readonly unanswered: Set<(error: Error) => void>;
}

export interface HostHolder {
  readonly host: string;
  readonly tokenId: string;
}

/** A host is named by the token that it connected with. */
export function holderOf(socket: Socket): HostHolder {
  return socket.data.principal as HostHolder;
}

/** True when a call failed for want of an answer, as opposed to being refused by the host. */
export function isUnanswered(error: unknown): boolean {
  return ['host-offline', 'host-silent'].includes(Refusal.reasonFor(error).key);
}

/** Calls to connected hosts. */
@Injectable()
export class HostLinks extends EventEmitter<{
  'consult.text': [host: string, HostReport<'consult.text'>];
  'terminal.frame': [host: string, HostReport<'terminal.frame'>];
}> {
  private readonly links = new Map<string, Link>();

  socketOf(host: string): Socket | undefined {
    return this.links.get(host)?.socket;
  }

  attach(host: string, socket: Socket): void {
    const link: Link = { socket, unanswered: new Set() };
    this.links.set(host, link);
    socket.on('disconnect', () => {
      if (this.links.get(host) === link) this.links.delete(host);
      for (const reject of link.unanswered) reject(new Refusal('host-offline', { host }));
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
    const answer = await new Promise<Acknowledgement<unknown>>((resolve, reject) => {
      link.unanswered.add(reject);
      link.socket
        .timeout(timeoutMs)
        .emit(call.name, input, (late: unknown, given: Acknowledgement<unknown>) => {
          link.unanswered.delete(reject);
          if (late) reject(new Refusal('host-silent', { host }));
          else resolve(given);
        });
    });
    // Nest takes some microtasks to apply a report, so an answer would overtake those sent before it.
    await nextTurn();
    if (!answer.ok) throw Refusal.from(answer.reason);
    return call.result.parse(answer.value) as CallResult<Call>;
  }
}
