import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { adapterNamed, adapters } from '#agents';
import { sessionId, type Intent, type Proposal, type Step } from '#protocol';
import { assertWithinLimit, oneLine, phrase, Refusal, snippet } from '#text';
import type { Caller } from '../../access/caller.js';
import { resolveDirectory, unknownDirectory } from '../../fleet/directories.js';
import { Proposals } from '../../proposals/proposals.service.js';
import type { Handles } from '../handler.js';
import { inSequence, Steps, typed } from '../steps.service.js';
import { Targets } from '../targets.service.js';

@Injectable()
export class RunHandler implements Handles<'run'> {
  constructor(
    private readonly targets: Targets,
    private readonly steps: Steps,
    private readonly proposals: Proposals,
  ) {}

  async run(caller: Caller, intent: Intent<'run'>): Promise<Proposal> {
    const { directory, prompt, model, agent = adapters[0]!.name } = intent;
    assertWithinLimit(prompt ?? '');
    const current = this.targets.currentIfAny(caller);
    const entry = this.targets.writableHost(caller, intent.host ?? current?.host);
    const known = (entry.report.agents ?? adapters)
      .filter(({ capabilities }) => capabilities.includes('run'))
      .map(({ name }) => name);
    if (!known.includes(agent))
      throw new Refusal('agent-unknown', { agent, known: known.join(', ') });
    const cwd = directory
      ? resolveDirectory(entry, directory)
      : current?.host === entry.name && current.cwd;
    if (!cwd) throw unknownDirectory(entry);

    const localId = adapterNamed(agent)?.launching?.newId?.() ?? randomUUID();
    const name = oneLine(intent.name ?? '') || undefined;
    const action = { kind: 'run', localId, agent, cwd, name, model } as const;
    const target = {
      host: entry.name,
      owner: entry.enrolled.owner,
      session: sessionId(entry.name, localId),
      label: `${sessionId(entry.name, localId.slice(0, 8))} (${snippet(posix.basename(cwd), 40)})`,
    };
    const notes = entry.isOnline
      ? await this.steps.plan(entry.name, action)
      : [phrase('wait-offline'), phrase('host-may-add-flags')];
    const steps: Step[] = [{ ...target, action, notes }];
    // The first prompt is an ordinary send, so it too is seen in the transcript and can wait.
    if (prompt?.trim()) {
      const { text, notes: attached } = typed(action, prompt);
      steps.push({ ...target, action: { kind: 'send', localId, text }, notes: attached });
    }
    return this.proposals.propose(caller, inSequence(steps));
  }
}
