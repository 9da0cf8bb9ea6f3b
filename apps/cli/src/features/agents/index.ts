import type { Command } from 'commander';
import { listAgents } from '#features/agents';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, table } from '../../core/output.js';

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'agents',
    "each host's agents, their versions, and what can be done with them",
  ).action(async (options: JsonOption) => {
    const hosts = await connect().call(listAgents);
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
