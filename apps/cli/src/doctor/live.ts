import { mkdirSync } from 'node:fs';
import { profileOf, type AgentAdapter } from '#agents';
import { HubClient } from '#client';
import { Home } from '#config';
import type { ConsultPart } from '#features/consult';
import { Refusal } from '#phrases';
import { poll } from '#processes';
import { Capability, type Proposal, type Session, type WorkerRequest } from '#protocol';
import { describeProgress } from '#wording';
import { savedEnrolment } from '../../../host-agent/src/enrolment.js';
import { settled } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { remark, voice } from '../output.js';
import { ask, isYes } from '../question.js';
import { add, remove } from '../workspaces.js';
import { failed, ok, type Finding } from './finding.js';
import { installedAgents } from './machine.js';

const WORKSPACE = 'agentmesh-doctor';
const STEP_TIMEOUT_MS = 120_000;
const home = new Home();

/** Goes through the hub, as a person would, in an empty folder that is a workspace meanwhile. */
export async function* tryAgents(yes: boolean | undefined): AsyncGenerator<Finding> {
  const host = savedEnrolment(home)?.name;
  if (!host) throw new Refusal('not-enrolled');
  const hub = connect();
  const agents = installedAgents();
  const folder = home.host('doctor');
  remark(
    `\nThis starts ${agents.map(({ name }) => name).join(', ')} in ${folder}, trusts that folder, and spends a few tokens on each.`,
  );
  if (!yes && !isYes((await ask('Go ahead? [y/N] ')) ?? ''))
    throw new Error('Nothing was started.');

  mkdirSync(folder, { recursive: true });
  await add(folder, WORKSPACE);
  try {
    for (const agent of agents) yield* new Trial(hub, agent).run(host, folder);
  } finally {
    await remove(WORKSPACE);
  }
}

class Trial {
  private session?: string;

  constructor(
    private readonly hub: HubClient,
    private readonly agent: AgentAdapter,
  ) {}

  async *run(host: string, directory: string): AsyncGenerator<Finding> {
    const { name, capabilities } = profileOf(this.agent);
    const steps: [Capability, () => Promise<void>][] = [
      ['run', () => this.start(route`hosts/${host}/run`, { directory, agent: name })],
      ['send', () => this.send()],
      ['consult', () => this.consult()],
      ['takeover', () => this.act('exit').then(() => this.start(this.path('/takeover'), {}))],
    ];
    for (const [capability, step] of steps.filter(([each]) => capabilities.includes(each))) {
      const [check, startedAt] = [`${name} ${capability}`, Date.now()];
      const finding = await step().then(
        () => ok(check, `${Date.now() - startedAt} ms`),
        (error: Error) =>
          failed(
            check,
            error.message,
            `Start ${name} by hand in ${directory}, and see that it is signed in and answers.`,
          ),
      );
      yield finding;
      if (finding.state === 'failed' && capability !== 'consult') break;
    }
    if (!this.session) return;
    // It may have ended by itself, or never have begun.
    await this.act('exit').catch(() => {});
    await this.hub.call('PATCH', this.path(), { hidden: true }).catch(() => {});
  }

  private async start(path: string, body: object): Promise<void> {
    await this.carryOut(path, body);
    await this.until('become ready', async ({ status, worker }) => {
      const open = await this.hub.get<WorkerRequest[]>('requests');
      const trust = open.find(({ session, kind }) => session === this.session && kind === 'trust');
      if (trust)
        await settled(this.hub, await this.hub.call('POST', route`requests/${trust.code}/approve`));
      return status === 'idle' && !!worker;
    });
  }

  private async send(): Promise<void> {
    await this.act('send', { text: 'Reply with the one word: ready' });
    const { failed: hasFailed, reply } = await this.until(
      'answer',
      (session) => session.status === 'idle' && !!(session.reply || session.failed),
    );
    if (hasFailed) throw new Error(`Its turn failed. ${reply ?? ''}`);
  }

  private async consult(): Promise<void> {
    let answer = '';
    for await (const part of this.hub.stream<ConsultPart>(this.path('/ask'), {
      question: 'Which word did you say?',
    }))
      if ('text' in part) answer += part.text;
    if (!answer.trim()) throw new Error('Its fork gave no answer.');
  }

  private async act(verb: 'send' | 'exit', body = {}): Promise<void> {
    await this.carryOut(this.path(`/${verb}`), body);
    if (verb === 'exit') await this.until('end', ({ status }) => status === 'ended');
  }

  private async carryOut(path: string, body: object): Promise<void> {
    const { id, steps } = await this.hub.call<Proposal>('POST', path, body);
    this.session = steps[0]!.session;
    const result = await this.hub.call<Proposal>('POST', route`proposals/${id}/confirm?wait=30`);
    if (result.steps.every(({ state }) => state === 'done')) return;
    if (!result.settled) await this.hub.call('POST', route`proposals/${id}/cancel`);
    throw new Error(describeProgress(voice, result));
  }

  private async until(
    what: string,
    test: (session: Session) => boolean | Promise<boolean>,
  ): Promise<Session> {
    const reached = await poll(STEP_TIMEOUT_MS, async () => {
      const session = await this.hub.get<Session>(this.path());
      return (await test(session)) && session;
    });
    if (!reached) throw new Error(`It did not ${what} within ${voice.duration(STEP_TIMEOUT_MS)}.`);
    return reached;
  }

  private path(rest = ''): string {
    return route`sessions/${this.session!}` + rest;
  }
}
