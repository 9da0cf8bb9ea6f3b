import type { Command } from 'commander';
import {
  EXTENSION_KINDS,
  folderName,
  type Extension,
  type ExtensionFilter,
  type ExtensionInventory,
} from '#features/extensions';
import { propose, type DecideOptions } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { dataCommand, listOf, type JsonOption } from '../options.js';
import { remark, show, table, voice } from '../output.js';
import { actionCommand } from './actions.js';

const PROJECT = [
  '--project <directory>',
  "in this project, by its path or its folder's name",
] as const;

const CHANGES = {
  enable: 'turn it on again',
  disable: "turn it off by the agent's own switch, or else set it aside",
  remove: 'take it out, keeping a copy on the host',
  restore: 'bring back what was removed',
  copy: 'copy a skill, an MCP server or a hook, without its secrets',
};

export function extensionCommands(program: Command): void {
  const group = program
    .command('extensions')
    .description('skills, MCP servers, hooks and more, across agents and hosts');
  dataCommand(group, 'list', 'what each agent has on each host')
    .option('--host <name>', 'only on this host')
    .option('--agent <name>', 'only of this agent; `shared` is ~/.agents')
    .option('--kind <kind>', `only one of: ${EXTENSION_KINDS.join(', ')}`)
    .option('--name <text>', 'only where the name contains this')
    .option(...PROJECT)
    .option('--removed', 'add those that were removed and can be restored')
    .action(list);
  for (const [verb, description] of Object.entries(CHANGES)) {
    const command = actionCommand(group, `${verb} <host> <agent> <kind> <name>`, description)
      .option(...PROJECT)
      .action((host: string, agent: string, kind: string, name: string, options: ChangeOptions) => {
        const body = {
          agent,
          kind,
          name,
          project: options.project,
          to: options.to,
          keep: options.keep,
        };
        return propose(route`hosts/${host}/extensions/${verb}`, body, options);
      });
    if (verb === 'copy')
      command
        .requiredOption('--to <targets>', 'HOST[:AGENT[:PROJECT]], or several with commas', listOf)
        .option(
          '--keep <argument>',
          'copy this argument too, as it is no secret; may be repeated',
          (text: string, earlier?: string[]) => [...(earlier ?? []), text],
        );
  }
}

interface ChangeOptions extends DecideOptions {
  project?: string;
  to?: string[];
  keep?: string[];
}

async function list({ json, ...filter }: JsonOption & ExtensionFilter): Promise<void> {
  const { hosts, extensions } = await connect().get<ExtensionInventory>('extensions', filter);
  await show({ json }, extensions, () =>
    extensions.length > 0
      ? table(['HOST', 'AGENT', 'KIND', 'NAME', 'STATE', 'DIGEST', 'WHERE'], extensions.map(row))
      : voice.say('extensions-none'),
  );
  for (const { host, problems } of hosts)
    for (const problem of problems) remark(`${host}: ${voice.tell(problem)}`);
}

function row({
  host,
  agent,
  kind,
  name,
  enabled,
  removed,
  digest,
  path,
  project,
}: Extension): string[] {
  const state = removed ? 'removed' : enabled ? 'enabled' : 'disabled';
  return [
    host,
    agent,
    kind,
    name,
    state,
    digest,
    project ? `${path} (${folderName(project)})` : path,
  ];
}
