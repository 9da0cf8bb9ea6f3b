import type { Command } from 'commander';
import type { HostAgents } from '#protocol';
import { connect } from '../hub.js';
import { dataCommand, type JsonOption } from '../options.js';
import { show, table } from '../output.js';

export function agentsCommand(program: Command): void {
  dataCommand(
    program,
    'agents',
    "each host's agents, their versions, and what can be done with them",
  ).action(async (options: JsonOption) => {
    const hosts = await connect().get<HostAgents[]>('agents');
    const rows = hosts.flatMap(({ host, agents }) =>
      agents.map(({ name, installed, version = 'unknown', capabilities }) => [
        host,
        name,
        installed ? version : 'not installed',
        capabilities.join(' '),
      ]),
    );
    const problems = hosts.flatMap(({ host, agents, failure }) => [
      ...(failure ? [failure] : []),
      ...agents.flatMap(({ name, problem }) => (problem ? [`${name} on ${host}: ${problem}`] : [])),
    ]);
    await show(options, hosts, async () =>
      [await table(['HOST', 'AGENT', 'VERSION', 'CAN'], rows), ...problems].join('\n'),
    );
  });
}
