import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { findCheckCall } from '#features/checks';
import { phrase, Refusal } from '#phrases';
import { asTyped, attachmentsIn, PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentProfile, Phrase, Session, Step, Urgency } from '#protocol';
import { canSteer, obstacleTo } from '#wording';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { stepFor } from '../../core/proposals/steps.js';

/** It gives the text as the agent will get it, and the files that it would attach. */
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

export type When = 'now' | 'first' | 'next' | 'after-interruption' | 'after-takeover' | 'scheduled';

/** What is in the way now, and who the worker is, may not hold by the time that it is sent. */
export function standingAt(
  session: Session,
  when: When,
): { worker?: string; urgency?: Urgency; notes: Phrase[] } {
  const { worker } = session;
  if (when === 'after-interruption') return { worker, urgency: 'first', notes: [] };
  if (when === 'after-takeover' || when === 'scheduled') return { notes: [] };
  const urgency = when === 'next' ? undefined : when;
  const isSteering = when === 'now' && canSteer(session);
  const note = obstacleTo(session, urgency) ?? (isSteering && phrase('goes-mid-turn'));
  return { worker, urgency, notes: note ? [note] : [] };
}

@Injectable()
export class SendSteps {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  send(session: Session, written: string, when: When): Step {
    const { host, agent, cwd, localId } = session;
    const directory = when === 'after-takeover' ? undefined : session.workingDirectory;
    const { text, notes } = typed(
      this.directory.host(host)?.agent(agent),
      directory ?? cwd,
      written,
    );
    const { notes: standing, ...target } = standingAt(session, when);
    const action = { kind: 'send', localId, text, directory, ...target } as const;
    return stepFor(session, action, [...notes, ...standing]);
  }

  /** The host is asked now, so that a wrong name is refused before it is proposed. */
  async checkAfter(send: Step, cwd: string, name: string): Promise<Step> {
    await this.links.call(send.host, findCheckCall, { cwd, name });
    return { ...send, action: { kind: 'check', localId: send.action.localId, name }, notes: [] };
  }
}
