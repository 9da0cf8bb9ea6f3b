import { Injectable } from '@nestjs/common';
import { phrase, Refusal } from '#phrases';
import { planCall, type Phrase, type Session, type Step } from '#protocol';
import { labelOf } from '#wording';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { assertControllable, runningWorker, stepFor } from '../../core/proposals/steps.js';

/** It refuses a step that could not succeed. */
@Injectable()
export class ControlSteps {
  constructor(
    private readonly links: HostLinks,
    private readonly directory: Directory,
  ) {}

  interrupt(session: Session): Step {
    const { localId, turn, control, status } = session;
    const worker = runningWorker(session);
    if (status === 'idle') throw new Refusal('nothing-to-interrupt', { label: labelOf(session) });
    if (control === 'takeover') throw new Refusal('not-in-tmux', { label: labelOf(session) });
    return stepFor(session, { kind: 'interrupt', localId, worker, turn }, workInProgress(session));
  }

  exit(session: Session): Step {
    if (session.sharesWorker) throw new Refusal('worker-shared');
    const { host, agent, localId, turn } = session;
    const isResumable = this.directory.host(host)?.agent(agent)?.capabilities.includes('takeover');
    return stepFor(session, { kind: 'exit', localId, worker: runningWorker(session), turn }, [
      phrase(isResumable ? 'can-be-resumed' : 'ends-for-good'),
      ...workInProgress(session),
    ]);
  }

  async takeover(session: Session, force = false): Promise<Step> {
    assertControllable(session);
    if (session.control === 'native') throw new Refusal('already-controlled');
    const { localId, worker, turn, host } = session;
    const action = { kind: 'takeover', localId, worker, turn, force } as const;
    const { notes } = await this.links.call(host, planCall, { action });
    return stepFor(session, action, notes);
  }
}

function workInProgress({ status, tool }: Session): Phrase[] {
  if (status === 'idle') return [];
  return [tool ? phrase('loses-tool', { tool }) : phrase('loses-turn')];
}
