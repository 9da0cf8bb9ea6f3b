import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Socket } from 'socket.io-client';
import {
  listExtensionsCall,
  type ExtensionInventory,
  type LocalInventory,
} from '#features/extensions';
import type { Ack, Proposal } from '#protocol';
import type { Box, Rig } from '../test/rig/index.js';
import type { Fleet } from './fleet.js';
import { medianMs } from './measure.js';
import type { Result } from './report.js';
import { SimulatedHost } from './simulated-host.js';

const HOSTS = 20;
const ANSWER_MS = 100;

export async function* extensions({ rig, box }: Fleet): AsyncGenerator<Result> {
  const list = (host?: string): Promise<ExtensionInventory> => rig.api.get('extensions', { host });
  furnish(box, 50);
  const usual = await list(box.name);
  const small = await medianMs(15, () => list(box.name));

  const answer = { ...usual.hosts[0]!, extensions: usual.extensions };
  const names = Array.from({ length: HOSTS }, (_, index) => `simulated${index}`);
  const closers = await Promise.all(names.map((name) => simulate(rig, name, answer)));
  const { api } = await rig.addPerson('surveyor', 'viewer', names);
  const all = (): Promise<ExtensionInventory> => api.get('extensions');
  if ((await all()).extensions.length !== HOSTS * usual.extensions.length)
    throw new Error('A simulated host did not answer.');
  yield {
    what: `the extensions of ${HOSTS} hosts that each answer after ${ANSWER_MS} ms, with ${usual.extensions.length}`,
    unit: 'ms',
    value: await medianMs(15, all),
    baseline: { name: 'one such host', value: await medianMs(15, () => list(names[0])) },
    target: 3,
  };
  for (const close of closers) await close();

  furnish(box, 1000);
  const large = await medianMs(7, () => list(box.name));
  yield {
    what: 'the extensions of a real host with 1,000 skills and 1,000 servers',
    unit: 'ms',
    value: large,
    baseline: { name: '50 of each', value: small },
    target: 20,
  };

  await box.ok('config', 'set', 'host.manage_extensions', 'true');
  const body = { agent: 'claude', kind: 'mcp', name: 'server500' };
  const change = async (verb: string): Promise<void> => {
    const { id } = await rig.api.call<Proposal>(
      'POST',
      `hosts/${box.name}/extensions/${verb}`,
      body,
    );
    const { steps } = await rig.api.call<Proposal>('POST', `proposals/${id}/confirm?wait=30`);
    if (steps[0]!.state !== 'done') throw new Error(`Could not ${verb} the server.`);
  };
  yield {
    what: 'disabling or enabling one of those servers, from proposal to result',
    unit: 'ms',
    value: (await medianMs(7, () => change('disable').then(() => change('enable')))) / 2,
    baseline: { name: 'listing them', value: large },
  };
  await box.ok('config', 'unset', 'host.manage_extensions');
  // Later benchmarks start the real agent, which would start every server.
  furnish(box, 0);
}

function furnish(box: Box, count: number): void {
  rmSync(join(box.claudeFolder, 'skills'), { recursive: true, force: true });
  const servers: Record<string, object> = {};
  for (let index = 0; index < count; index++) {
    const skill = `---\nname: skill${index}\ndescription: Number ${index}.\n---\n`;
    box.write(`.claude/skills/skill${index}/SKILL.md`, skill + 'Do it well.\n'.repeat(300));
    box.write(`.claude/skills/skill${index}/scripts/run.sh`, `echo ${index}\n`);
    servers[`server${index}`] = {
      command: 'npx',
      args: ['-y', `s${index}`],
      env: { KEY: 'made-up' },
    };
  }
  const state = JSON.parse(readFileSync(join(box.home, '.claude.json'), 'utf8')) as object;
  box.write('.claude.json', JSON.stringify({ ...state, mcpServers: servers }, null, 2));
}

/** A host that is only a socket. Gives the function that revokes it. */
async function simulate(
  rig: Rig,
  name: string,
  value: LocalInventory,
): Promise<() => Promise<void>> {
  const { socket } = await SimulatedHost.join(rig, name, 0);
  (socket as Socket).on(
    listExtensionsCall.name,
    (_: unknown, ack: Ack<LocalInventory>) =>
      void delay(ANSWER_MS).then(() => ack({ ok: true, value })),
  );
  await rig.hostIs(name, 'online');
  return async () => {
    socket.close();
    await rig.api.call('DELETE', `hosts/${name}`);
  };
}
