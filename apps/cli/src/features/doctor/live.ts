import { mkdirSync } from 'node:fs';
import { profileOf, type AgentAdapter } from '#agents';
import type { HubClient } from '#client';
import { Home } from '#config';
import { askSession } from '#features/consult';
import { proposeExit, proposeTakeover } from '#features/control';
import { markSession } from '#features/marks';
import { cancelProposal, confirmProposal, getProposal } from '#features/proposals';
import { approveRequest, listRequests } from '#features/requests';
import { proposeRun } from '#features/run';
import { proposeSend } from '#features/send';
import { getSession } from '#features/sessions';
import { Refusal } from '#phrases';
import { poll } from '#processes';
import { Capability, type Proposal, type Session } from '#protocol';
import { describeProgress } from '#wording';
import { savedEnrolment } from '../../../../host-agent/src/enrolment.js';
import { connect } from '../../core/hub.js';
import { installedAgents } from '../../core/installed-agents.js';
import { remark, voice } from '../../core/output.js';
import { ask, isYes } from '../../core/question.js';
import { settled } from '../proposals/confirmation.js';
import { add, remove } from '../workspaces/workspaces.js';
import { failed, ok, type Finding } from './finding.js';

const WORKSPACE = 'agentmesh-doctor';
const STEP_TIMEOUT_MS = 120_000;
const home = new Home();

/** Goes through the hub, as a person would, in an empty folder that is a workspace meanwhile. */
export async function* tryAgents(yes: boolean | undefined): AsyncGenerator<Finding> {
  const host = savedEnrolment(home)?.name;
  if (!host) throw new Refusal('not-enrolled');
  const hub = connect();
  const agents = (await installedAgents()).map(({ adapter }) => adapter);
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
  private session = '';

  constructor(
    private readonly hub: HubClient,
    private readonly agent: AgentAdapter,
  ) {}

  async *run(host: string, directory: string): AsyncGenerator<Finding> {
    const { name, capabilities } = profileOf(this.agent);
    const steps: [Capability, () => Promise<void>][] = [
      ['run', () => this.start(this.hub.call(proposeRun, { host, directory, agent: name }))],
      ['send', () => this.send()],
      ['consult', () => this.consult()],
      ['takeover', () => this.takeOver()],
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
    await this.exit().catch(() => {});
    await this.hub.call(markSession, { session: this.session, hidden: true }).catch(() => {});
  }

  private async start(proposed: Promise<Proposal>): Promise<void> {
    await this.carryOut(await proposed);
    await this.until('become ready', async ({ status, worker }) => {
      const open = await this.hub.call(listRequests);
      const trust = open.find(({ session, kind }) => session === this.session && kind === 'trust');
      if (trust) await settled(this.hub, await this.hub.call(approveRequest, { code: trust.code }));
      return status === 'idle' && !!worker;
    });
  }

  private async send(): Promise<void> {
    const text = 'Reply with the one word: ready';
    await this.carryOut(await this.hub.call(proposeSend, { session: this.session, text }));
    const { failed: hasFailed, problem } = await this.until(
      'answer',
      (session) => session.status === 'idle' && !!(session.reply || session.failed),
    );
    if (hasFailed) throw new Error(`Its turn failed. ${problem?.text ?? ''}`);
  }

  private async consult(): Promise<void> {
    const question = 'Which word did you say?';
    let reply = '';
    for await (const part of await this.hub.call(askSession, { session: this.session, question }))
      if ('text' in part) reply += part.text;
    if (!reply.trim()) throw new Error('Its fork gave no answer.');
  }

  private async takeOver(): Promise<void> {
    await this.exit();
    await this.start(this.hub.call(proposeTakeover, { session: this.session }));
  }

  private async exit(): Promise<void> {
    await this.carryOut(await this.hub.call(proposeExit, { session: this.session }));
    await this.until('end', ({ status }) => status === 'ended');
  }

  private async carryOut({ id, steps }: Proposal): Promise<void> {
    this.session = steps[0]!.session!;
    await this.hub.call(confirmProposal, { id });
    const result = await this.hub.call(getProposal, { id, wait: 30 });
    if (result.steps.every(({ state }) => state === 'done')) return;
    if (!result.settled) await this.hub.call(cancelProposal, { id });
    throw new Error(describeProgress(voice, result));
  }

  private async until(
    what: string,
    test: (session: Session) => boolean | Promise<boolean>,
  ): Promise<Session> {
    const reached = await poll(STEP_TIMEOUT_MS, async () => {
      const session = await this.hub.call(getSession, { session: this.session });
      return (await test(session)) && session;
    });
    if (!reached) throw new Error(`It did not ${what} within ${voice.duration(STEP_TIMEOUT_MS)}.`);
    return reached;
  }
}
