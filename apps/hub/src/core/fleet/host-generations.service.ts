import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { keepGenerationCall } from '#protocol';
import { Database } from '#sqlite';
import { Tokens } from '../access/tokens.repository.js';
import { Audit } from '../audit/audit.repository.js';
import { log } from '../log.js';
import { Directory } from './directory.service.js';
import { holderOf, HostLinks, isUnanswered, type HostHolder } from './host-links.service.js';

/** A host-agent that connects after its link died without a word waits this long to be let in. */
const PROBE_MS = 5000;

/**
 * Tells a host from a copy of it, such as a cloned machine, which has the same token and may have
 * the same name and addresses. The hub and the host each keep a count, and raise it together on
 * connecting and before every action. A copy is left behind, and its journal with it.
 */
@Injectable()
export class HostGenerations extends EventEmitter<{
  copyRefused: [host: string, address: string];
}> {
  /** A refused copy is usually restarted by its service, and one word of it is enough. */
  private readonly refused = new Set<string>();
  private lastOffered = 0;

  constructor(
    private readonly database: Database,
    private readonly tokens: Tokens,
    private readonly directory: Directory,
    private readonly links: HostLinks,
    private readonly audit: Audit,
  ) {
    super();
  }

  /** Once this resolves, no earlier copy of the host can take its place. */
  async advance(host: string, timeoutMs?: number): Promise<void> {
    const socket = this.links.socketOf(host);
    if (!socket) throw new Refusal('host-offline', { host });
    const { tokenId } = holderOf(socket);
    // A count whose acknowledgement was lost may have been kept, so none is offered twice. The clock sees to
    // that across a restart or a restore.
    this.lastOffered =
      Math.max(this.lastOffered, this.tokens.generationOf(tokenId), Date.now()) + 1;
    const generation = this.lastOffered;
    await this.links.call(host, keepGenerationCall, { generation }, timeoutMs);
    this.tokens.raiseGeneration(tokenId, generation);
  }

  /** A count that is ahead is no copy's: the host's acknowledgement was lost, or the hub was restored. */
  async admit({ host, tokenId }: HostHolder, generation: number, address: string): Promise<void> {
    const isBehind = (): boolean => generation < this.tokens.generationOf(tokenId);
    if (isBehind() || (await this.isStillConnected(host)) || isBehind()) {
      log.guard('Telling of a copied host', () => this.noteCopy(host, generation, address));
      throw new Refusal('host-is-copy', { host });
    }
    log.guard('Admitting a host', () => this.tokens.raiseGeneration(tokenId, generation));
  }

  private async isStillConnected(host: string): Promise<boolean> {
    try {
      await this.advance(host, PROBE_MS);
      return true;
    } catch (error) {
      return !isUnanswered(error);
    }
  }

  private noteCopy(host: string, generation: number, address: string): void {
    const copy = `${host} ${generation} ${address}`;
    if (this.refused.has(copy)) return;
    log.warn(`A copy of ${host} connected from ${address}, and was refused.`);
    this.database.transaction(() => {
      const person = { name: this.directory.host(host)!.enrolled.owner };
      this.audit.record({ person, via: 'hub' }, 'host.copy-refused', { host, address });
      this.emit('copyRefused', host, address);
    });
    this.refused.add(copy);
  }
}
