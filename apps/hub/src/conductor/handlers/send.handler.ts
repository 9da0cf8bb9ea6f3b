import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { adapterNamed } from '#agents';
import type { Intent, Proposal, Session, Step } from '#protocol';
import { assertWithinLimit, obstacleTo, phrase, Refusal } from '#text';
import type { Caller } from '../../access/caller.js';
import { Proposals } from '../../proposals/proposals.service.js';
import type { Handles } from '../handler.js';
import { stepFor, Targets } from '../targets.service.js';

@Injectable()
export class SendHandler implements Handles<'send'> {
  constructor(
    private readonly targets: Targets,
    private readonly proposals: Proposals,
  ) {}

  send(caller: Caller, { sessions, text }: Intent<'send'>): Proposal {
    assertWithinLimit(text);
    const references = sessions.length > 0 ? sessions : [undefined];
    const targets = new Set(
      references.map((reference) => this.targets.writable(caller, reference)),
    );
    const steps = [...targets].map((session) => sendStep(session, text));
    return this.proposals.propose(caller, steps);
  }
}

function sendStep(session: Session, written: string): Step {
  const { localId, worker, handle, cwd } = session;
  const typing = adapterNamed(session.agent)?.typing;
  if (!worker) throw new Refusal('session-ended', { handle });
  if (!typing || session.control !== 'tmux') throw new Refusal('not-in-tmux', { handle });
  const text = typing.asTyped(written);
  if (!text) throw new Refusal('text-empty');

  const notes = typing
    .attachments(text)
    .map((path) =>
      phrase('attaches', { path: path.startsWith('~') ? path : posix.resolve(cwd, path) }),
    );
  const obstacle = obstacleTo(session);
  return stepFor(
    session,
    { kind: 'send', localId, worker, text },
    obstacle ? [...notes, obstacle] : notes,
  );
}
