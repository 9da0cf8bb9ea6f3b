import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { findCheckCall } from '#features/checks';
import { phrase, Refusal } from '#phrases';
import { asTyped, attachmentsIn, PLAIN_PROMPT_RULES } from '#prompts';
import {
  AgentProfile,
  planCall,
  type Action,
  type Phrase,
  type Session,
  type Step,
} from '#protocol';
import { labelOf, obstacleTo } from '#wording';
import { Directory } from '../fleet/directory.service.js';
import { HostLinks } from '../fleet/host-links.service.js';

const LEASE_MINUTES = 10;

export function stepFor(session: Session, action: Action, notes: Phrase[] = []): Step {
  const { host, owner, id } = session;
  return { action, host, owner, session: id, label: labelOf(session), notes };
}

/** Joins runs of steps into one proposal. Each step of a run needs the one before it to be done. */
export function inSequence(...runs: Step[][]): Step[] {
  const steps: Step[] = [];
  for (const run of runs) {
    for (const [index, step] of run.entries())
      steps.push({ ...step, after: index > 0 ? steps.length - 1 : undefined });
  }
  return steps;
}

/** The text as the agent will get it, and the files that it would attach. */
export function typed(
  agent: AgentProfile | undefined,
  cwd: string,
  written: string,
): { text: string; notes: Phrase[] } {
  const rules = agent?.promptRules ?? PLAIN_PROMPT_RULES;
  const text = asTyped(rules, written);
  if (!text) throw new Refusal('text-empty');
  const whole = (path: string): string => (path.startsWith('~') ? path : posix.resolve(cwd, path));
  const note = rules.mentions === 'searched' ? 'attaches-or-searches' : 'attaches';
  return {
    text,
    notes: attachmentsIn(rules, text).map((path) => phrase(note, { path: whole(path) })),
  };
}

/** Makes the steps that act on an existing session, refusing those that could not succeed. */
@Injectable()
export class Steps {
  constructor(
    private readonly links: HostLinks,
    private readonly directory: Directory,
  ) {}

  /** `follows` says what an earlier step of the same proposal does first. */
  send(session: Session, written: string, follows?: 'takeover' | 'interruption'): Step {
    const { cwd, localId } = session;
    const directory = follows === 'takeover' ? undefined : session.workingDirectory;
    const { text, notes } = typed(this.agentOf(session), directory ?? cwd, written);
    const obstacle = !follows && obstacleTo(session);
    const worker = follows === 'takeover' ? undefined : session.worker;
    return stepFor(
      session,
      { kind: 'send', localId, worker, text, directory },
      obstacle ? [...notes, obstacle] : notes,
    );
  }

  interrupt(session: Session): Step {
    const { localId, turn, handle, control, status } = session;
    const worker = runningWorker(session);
    if (status === 'idle') throw new Refusal('nothing-to-interrupt', { handle });
    if (control === 'takeover') throw new Refusal('not-in-tmux', { handle });
    return stepFor(session, { kind: 'interrupt', localId, worker, turn }, workInProgress(session));
  }

  exit(session: Session): Step {
    if (session.sharesWorker) throw new Refusal('worker-shared');
    const { localId, turn } = session;
    const isResumable = this.agentOf(session)?.capabilities.includes('takeover');
    return stepFor(session, { kind: 'exit', localId, worker: runningWorker(session), turn }, [
      phrase(isResumable ? 'can-be-resumed' : 'ends-for-good'),
      ...workInProgress(session),
    ]);
  }

  lease(session: Session, minutes = LEASE_MINUTES): Step {
    const worker = runningWorker(session);
    if (session.control !== 'tmux') throw new Refusal('no-screen');
    const action = {
      kind: 'lease',
      localId: session.localId,
      worker,
      lease: randomUUID(),
      minutes,
    } as const;
    return stepFor(session, action, [phrase('lease-terms', { minutes })]);
  }

  async takeover(session: Session, force = false): Promise<Step> {
    assertControllable(session);
    if (session.control === 'native') throw new Refusal('already-controlled');
    const { localId, worker, turn, host } = session;
    const action = { kind: 'takeover', localId, worker, turn, force } as const;
    return stepFor(session, action, await this.plan(host, action));
  }

  /** To follow a send. The host is asked now, so that a wrong name is refused before it is proposed. */
  async check(send: Step, cwd: string, name: string): Promise<Step> {
    await this.links.call(send.host, findCheckCall, { cwd, name });
    return { ...send, action: { kind: 'check', localId: send.action.localId, name }, notes: [] };
  }

  plan(host: string, action: Action): Promise<Phrase[]> {
    return this.links.call(host, planCall, { action });
  }

  private agentOf({ host, agent }: Session): AgentProfile | undefined {
    return this.directory.host(host)?.agent(agent);
  }
}

export function assertHasControl({ control, uncontrolled }: Session): void {
  if (control === 'none') throw Refusal.from(uncontrolled ?? phrase('owned-by-a-program'));
}

function assertControllable(session: Session): void {
  const { host, lastSeenAt } = session;
  assertHasControl(session);
  if (lastSeenAt !== undefined) throw new Refusal('host-away', { host });
}

function runningWorker(session: Session): string {
  if (session.status !== 'ended') assertHasControl(session);
  if (!session.worker) throw new Refusal('session-ended', { handle: session.handle });
  assertControllable(session);
  return session.worker;
}

function workInProgress({ status, tool }: Session): Phrase[] {
  if (status === 'idle') return [];
  return [tool ? phrase('loses-tool', { tool }) : phrase('loses-turn')];
}
