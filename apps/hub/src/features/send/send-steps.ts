import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { findCheckCall } from '#features/checks';
import { phrase, Refusal } from '#phrases';
import { asTyped, attachmentsIn, PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentProfile, Phrase, Session, Step } from '#protocol';
import { obstacleTo } from '#wording';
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

@Injectable()
export class SendSteps {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  /** What is in the way now, and who the worker is, may not hold by the time that it is sent. */
  send(
    session: Session,
    written: string,
    when: 'now' | 'after-interruption' | 'after-takeover' | 'scheduled',
  ): Step {
    const { host, agent, cwd, localId } = session;
    const directory = when === 'after-takeover' ? undefined : session.workingDirectory;
    const { text, notes } = typed(
      this.directory.host(host)?.agent(agent),
      directory ?? cwd,
      written,
    );
    const obstacle = when === 'now' && obstacleTo(session);
    const worker = when === 'now' || when === 'after-interruption' ? session.worker : undefined;
    return stepFor(
      session,
      { kind: 'send', localId, worker, text, directory },
      obstacle ? [...notes, obstacle] : notes,
    );
  }

  /** The host is asked now, so that a wrong name is refused before it is proposed. */
  async checkAfter(send: Step, cwd: string, name: string): Promise<Step> {
    await this.links.call(send.host, findCheckCall, { cwd, name });
    return { ...send, action: { kind: 'check', localId: send.action.localId, name }, notes: [] };
  }
}
