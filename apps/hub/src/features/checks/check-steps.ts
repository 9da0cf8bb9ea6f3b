import { Injectable } from '@nestjs/common';
import { findCheckCall } from '#features/checks';
import type { Step } from '#protocol';
import { HostLinks } from '../../core/fleet/host-links.service.js';

@Injectable()
export class CheckSteps {
  constructor(private readonly links: HostLinks) {}

  /** The host is asked now, so that a wrong name is refused before it is proposed. */
  async after(send: Step, cwd: string, name: string): Promise<Step> {
    await this.links.call(send.host, findCheckCall, { cwd, name });
    return { ...send, action: { kind: 'check', localId: send.action.localId, name }, notes: [] };
  }
}
