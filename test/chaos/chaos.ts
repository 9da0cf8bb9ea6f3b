import { Refusal } from '#phrases';
import type { Proposal } from '#protocol';
import { ClaudeWorker, CuttableLink, RedisServer, Rig, until } from '../rig/index.js';
import { harass, type Site } from './faults.js';
import { breaches, type Sent } from './verdict.js';

export interface ChaosOptions {
  /** At least. Sending goes on until every kind of fault has struck. */
  readonly actions: number;
  readonly queue: 'sqlite' | 'redis';
  readonly seed: number;
}

export interface ChaosResult {
  readonly faults: Record<string, number>;
  readonly endings: Record<string, number>;
  readonly breaches: string[];
}

const WORKERS_PER_HOST = 2;
/** Of each worker's, so that there is always a line to keep in order. */
const WAITING = 4;
const PATIENCE = { timeoutMs: 120_000 };

/** Sends to real Claude Code sessions on two hosts while everything between is being broken. */
export async function chaos({ actions, queue, seed }: ChaosOptions): Promise<ChaosResult> {
  const redis = queue === 'redis' ? await RedisServer.start() : undefined;
  const rig = await Rig.start(redis && `queue.redis_url = "${redis.url}"`);
  try {
    const sites: Site[] = [];
    const workers: ClaudeWorker[] = [];
    for (const name of ['one', 'two']) {
      const link = await CuttableLink.to(rig.url);
      const box = await rig.addBox(name, { url: link.url });
      sites.push({ box, link });
      for (let count = 0; count < WORKERS_PER_HOST; count++) workers.push(await box.claude());
    }
    for (const { id } of workers) await rig.session(id, { status: 'idle' });

    const done = new AbortController();
    const faults: Record<string, number> = {};
    const harassing = harass(rig, sites, redis, seed, faults, done.signal);
    const isEnough = (sent: number): boolean =>
      sent >= actions / workers.length && !Object.values(faults).includes(0);
    const sending = Promise.all(workers.map((worker) => sendAll(rig, worker, isEnough)));
    const confirmed = await sending.finally(() => done.abort());
    await harassing;
    await until(async () => (await unsettled(rig)).length === 0, PATIENCE).catch(() => {});

    const heard = await everythingTold(rig);
    const sent = await Promise.all(
      confirmed.map((own) =>
        Promise.all(
          own.map(async ({ text, proposal }) => ({
            text,
            proposal: await rig.api.get<Proposal>(`proposals/${proposal.id}`),
          })),
        ),
      ),
    );
    const endings: Record<string, number> = {};
    for (const { state, reason } of sent.flat().map(({ proposal }) => proposal.steps[0]!)) {
      const ending = state === 'done' ? state : `${state} (${reason?.key})`;
      endings[ending] = (endings[ending] ?? 0) + 1;
    }
    return {
      faults,
      endings,
      breaches: workers.flatMap(({ prompts }, index) => breaches(sent[index]!, prompts, heard)),
    };
  } finally {
    await Promise.all([rig.close(), redis?.stop()]);
  }
}

async function sendAll(
  rig: Rig,
  worker: ClaudeWorker,
  isEnough: (sent: number) => boolean,
): Promise<Sent[]> {
  const propose = (text: string): Promise<Proposal> =>
    until(() => rig.api.call<Proposal>('POST', `sessions/${worker.id}/send`, { text }), PATIENCE);
  const sent: Sent[] = [];
  while (!isEnough(sent.length)) {
    const hasRoom = async (): Promise<boolean> =>
      (await unsettled(rig)).filter(({ steps }) => steps[0]!.session === worker.id).length <
      WAITING;
    await until(hasRoom, { ...PATIENCE, context: () => worker.screen });
    const text = `SAY ${worker.pid} number ${sent.length}.`;
    if (sent.length % 10 === 0) await propose(`${text} Nobody confirms this.`);
    const proposal = await propose(text);
    // When an answer is lost, asking again is how a client learns that it had been confirmed.
    const confirm = (): Promise<unknown> =>
      rig.api
        .call('POST', `proposals/${proposal.id}/confirm`)
        .catch((error: Refusal) => error.reason.key === 'proposal-confirmed');
    await until(confirm, PATIENCE);
    sent.push({ text, proposal });
  }
  return sent;
}

async function unsettled(rig: Rig): Promise<Proposal[]> {
  return (await rig.api.get<Proposal[]>('proposals')).filter(({ state }) => state === 'confirmed');
}

async function everythingTold(rig: Rig): Promise<string> {
  let heard = '';
  for (let reply = '['; reply.includes('['); heard += reply) {
    reply = '';
    for await (const { text } of rig.api.chat({ text: 'requests' })) reply += text;
  }
  return heard;
}
