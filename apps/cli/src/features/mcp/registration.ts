import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { adapters, type McpRegistration } from '#agents';
import { savedCredentials } from '#client';
import { Home } from '#config';
import { Document, readEditable } from '#documents';
import { Refusal } from '#phrases';
import { writeLauncher } from '#processes';
import { fold } from '#protocol';
import { snippet } from '#text';
import { installedAgents, type InstalledAgent } from '../../core/installed-agents.js';
import { print } from '../../core/output.js';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';

export const SERVER_NAME = 'agentmesh';
const TIMEOUT_MS = 60_000;

/** What is registered is only a command: the server finds its credentials each time it is called. */
export async function install(agents: string[]): Promise<string> {
  const home = new Home();
  const server = [await writeLauncher(home), 'mcp', 'serve', home.root];
  await forEachAgent(agents, 'has agentmesh in sessions started from now on', (mcp, program) =>
    'add' in mcp
      ? run(program, mcp.remove(SERVER_NAME))
          .catch(() => {})
          .then(() => run(program, mcp.add(SERVER_NAME, server)))
      : edit(mcp.path(), mcp.under, mcp.entry(server)),
  );
  return savedCredentials(home)
    ? ''
    : 'It has no hub to ask yet. Start one here, or run `agentmesh login URL --token T` with a token from `agentmesh tokens create --for mcp`.';
}

export async function remove(agents: string[]): Promise<void> {
  await forEachAgent(agents, 'no longer has agentmesh', (mcp, program) =>
    'add' in mcp
      ? run(program, mcp.remove(SERVER_NAME)).catch((error: Error) => {
          if (!/not found|no\b.*\b(found|named)/i.test(error.message)) throw error;
        })
      : edit(mcp.path(), mcp.under, undefined),
  );
}

/** One agent's failure does not keep the others from being changed. */
async function forEachAgent(
  names: string[],
  done: string,
  change: (mcp: McpRegistration, program: InstalledAgent) => Promise<void>,
): Promise<void> {
  await assertNotBeneathWorker();
  const installed = await installedAgents();
  const able = adapters.flatMap(({ name, mcp }) => {
    const program = installed.find(({ adapter }) => adapter.name === name);
    return mcp ? [{ name, mcp, program }] : [];
  });
  const known = able.map(({ name }) => name).join(', ');
  const chosen = names.map((given) => {
    const agent = able.find(({ name }) => name === fold(given));
    if (!agent)
      throw new Error(`${given} is not an agent that takes MCP servers. Choose from ${known}.`);
    if (!agent.program) throw new Refusal('command-missing', { command: agent.name });
    return agent;
  });
  const agents = names.length > 0 ? chosen : able.filter(({ program }) => program);
  if (agents.length === 0) throw new Error(`None of ${known} is on the PATH. Install one first.`);

  const failures: string[] = [];
  for (const { name, mcp, program } of agents) {
    await change(mcp, program!).then(
      () => print(`${name} ${done}.`),
      (error: Error) => failures.push(`${name}: ${snippet(error.message, 300)}`),
    );
  }
  if (failures.length > 0) throw new Error(failures.join(' '));
}

async function run(
  { program: [file, ...first], env }: InstalledAgent,
  args: string[],
): Promise<void> {
  const running = promisify(execFile)(file!, [...first, ...args], {
    env,
    cwd: homedir(),
    timeout: TIMEOUT_MS,
  });
  running.child.stdin?.end();
  await running.catch(({ stdout, stderr, message }: Record<string, string>) => {
    throw new Error(`${stderr} ${stdout}`.trim() || message);
  });
}

async function edit(path: string, under: string, entry: object | undefined): Promise<void> {
  const settings = new Document(path, readEditable(path) || '{}\n');
  const servers = Object.keys(settings.get([under]) ?? {});
  if (!entry && !servers.includes(SERVER_NAME)) return;
  mkdirSync(dirname(path), { recursive: true });
  const isEmptied = !entry && servers.length === 1;
  await writeFileAtomic(
    path,
    settings.edited({ at: isEmptied ? [under] : [under, SERVER_NAME], value: entry }).text,
  );
}
