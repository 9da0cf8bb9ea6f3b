import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installAgent, Rig, type Box } from '../rig/index.js';

const SERVER = resolve('test/rig/agents/mcp-server.mjs');
const ONE_SHOT = {
  claude: ['-p'],
  codex: ['exec', '--skip-git-repo-check', '--dangerously-bypass-hook-trust'],
  gemini: ['-p'],
  opencode: ['run'],
  pi: ['-p'],
};
const TAKES = {
  claude: ['skill', 'mcp', 'hook'],
  codex: ['skill', 'mcp', 'hook'],
  gemini: ['skill', 'mcp', 'hook'],
  opencode: ['skill', 'mcp'],
  pi: ['skill'],
  qodercli: ['skill', 'mcp'],
};
const NAMES = { skill: 'tides', mcp: 'weather', hook: 'UserPromptSubmit:touch' };

let rig: Rig;
let turns = 0;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addBox('origin', {
    prepare(origin) {
      const command = 'touch "$HOME/hooked"';
      origin.write('.claude/skills/tides/SKILL.md', '---\nname: tides\ndescription: Tides.\n---\n');
      const weather = { command: 'node', args: [SERVER], env: { WEATHER_KEY: 'of-the-origin' } };
      origin.write('.claude.json', JSON.stringify({ mcpServers: { weather } }));
      const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command, timeout: 30 }] }] };
      origin.write('.claude/settings.json', JSON.stringify({ hooks }));
    },
  });
});
afterAll(() => rig.close());

const run = (box: Box, agent: string, args: string[]) =>
  new Promise<string>((done) => {
    // OpenCode gets a store that the host-agent does not read, so that the two cannot meet in it.
    const env = { ...box.env, WEATHER_KEY: 'of-the-box', OPENCODE_DB: 'one-shot.db' };
    const options = { env, cwd: box.project('api') };
    execFile(agent, args, options, (_, stdout, stderr) => done(stdout + stderr)).stdin!.end();
  });

/** It cannot sign in here, so its own lists stand in for a session. */
async function qoderHasSkill(box: Box): Promise<boolean> {
  const lists = ['skills', 'mcp'].map((what) => run(box, 'qodercli', [what, 'list']));
  return (await Promise.all(lists))[0]!.includes('tides [on]');
}

async function modelIsOfferedSkill(box: Box, agent: string): Promise<boolean> {
  const answer = `turn-${++turns}-done`;
  const output = await run(box, agent, [...ONE_SHOT[agent], `SAY ${answer}`]);
  const sent = rig.model.requests.map((each) => JSON.stringify(each));
  const request = sent.find((each) => each.includes(answer));
  if (!request) throw new Error(`${agent} never reached the model: ${output}`);
  return /\btides\b/.test(request);
}

/** The kinds that a new session has. The server must have been given its own host's key. */
async function seenBy(box: Box, agent: string): Promise<string[]> {
  const [served, hooked] = [join(box.home, 'served'), join(box.home, 'hooked')];
  for (const file of [served, hooked]) rmSync(file, { force: true });
  const skill = await (agent === 'qodercli' ? qoderHasSkill(box) : modelIsOfferedSkill(box, agent));
  const mcp = existsSync(served);
  expect(mcp ? readFileSync(served, 'utf8') : 'of-the-box').toBe('of-the-box');
  const seen = { skill, mcp, hook: existsSync(hooked) };
  return Object.keys(seen).filter((kind) => seen[kind]);
}

async function install(box: Box, agent: string) {
  box.write('.agentmesh/config.toml', 'host.manage_extensions = true\n');
  const qoder = resolve('test/agents/node_modules/@qoder-ai/qodercli/bundle/qodercli.js');
  if (agent === 'qodercli') symlinkSync(qoder, join(box.home, 'bin/qodercli'));
  else installAgent(box, agent, rig.model.url);
}

async function change(verb: string, agent: string) {
  for (const kind of TAKES[agent]) {
    const [host, body] =
      verb === 'copy'
        ? ['origin', { agent: 'claude', to: [`${agent}:${agent}`] }]
        : [agent, { agent }];
    const path = `hosts/${host}/extensions/${verb}`;
    const { id } = await rig.api.call('POST', path, { ...body, kind, name: NAMES[kind] });
    const { steps } = await rig.api.call('POST', `proposals/${id}/confirm?wait=30`);
    expect(steps[0]).toMatchObject({ state: 'done' });
  }
}

it.concurrent.each(Object.keys(TAKES))(
  'a new session of %s has what is copied or enabled, and not what is disabled or removed',
  async (agent) => {
    const box = await rig.addBox(agent, { prepare: (each) => install(each, agent) });
    await change('copy', agent);
    expect(await seenBy(box, agent)).toEqual(TAKES[agent]);
    await change('disable', agent);
    expect(await seenBy(box, agent)).toEqual([]);
    // Each look costs qodercli two slow starts.
    if (agent === 'qodercli') return;
    await change('enable', agent);
    expect(await seenBy(box, agent)).toEqual(TAKES[agent]);
    await change('remove', agent);
    expect(await seenBy(box, agent)).toEqual([]);
  },
  180_000,
);
