import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { getProgress, modeCall, type Progress } from '#features/progress';
import { contextCall } from '#features/usage';
import { sliceCall, type InputOf, type Session } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { PriceList } from '../usage/price-list.service.js';

const EXCERPT_CHARS = 600;
/** The hub knows most of the answer by itself, and a slow host must not hold that up. */
const PATIENCE_MS = 2000;

@Injectable()
export class ProgressService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly priceList: PriceList,
  ) {}

  @Handles(getProgress)
  async progress(caller: Caller, input: InputOf<typeof getProgress>): Promise<Progress> {
    const session = this.targets.readable(caller, input.session);
    const [mode, context, excerpt] = await Promise.all([
      ifInTime(this.modeOf(session)),
      ifInTime(this.contextOf(session)),
      ifInTime(this.excerptOf(session)),
    ]);
    return { ...session, mode, context, excerpt };
  }

  private async modeOf({ host, localId, worker }: Session): Promise<Progress['mode']> {
    return worker && (await this.links.call(host, modeCall, { localId })).mode;
  }

  private async contextOf({ host, localId, worker }: Session): Promise<Progress['context']> {
    if (!worker) return undefined;
    const { context } = await this.links.call(host, contextCall, { localId });
    if (!context) return undefined;
    const { tokens, model = '', window } = context;
    return { tokens, window: (await this.priceList.current()).windowOf(model, window) };
  }

  private async excerptOf({ host, localId, replyId }: Session): Promise<Progress['excerpt']> {
    if (!replyId) return undefined;
    const asked = { localId, message: replyId, from: 0, chars: EXCERPT_CHARS };
    const { text, length } = await this.links.call(host, sliceCall, asked);
    return { text, length };
  }
}

function ifInTime<Result>(asking: Promise<Result>): Promise<Result | undefined> {
  const timeUp = delay(PATIENCE_MS, undefined, { ref: false });
  return Promise.race([asking.catch(() => undefined), timeUp]);
}
