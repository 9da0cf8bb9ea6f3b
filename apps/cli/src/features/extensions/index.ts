import type { Command } from 'commander';
import {
  folderName,
  listExtensions,
  proposeExtensionChange,
  proposeExtensionCopy,
  type Extension,
} from '#features/extensions';
import type { InputOf } from '#protocol';
import { connect } from '../../core/hub.js';
import {
  actionCommand,
  choicesOf,
  commaList,
  dataCommand,
  HOST_OPTION,
  type ConfirmOptions,
  type JsonOption,
} from '../../core/options.js';
import { remark, show, table, voice } from '../../core/output.js';
import { propose } from '../proposals/confirmation.js';

const PROJECT = [
  '--project <directory>',
  "in this project, by its path or its folder's name",
] as const;

const CHANGES = {
  enable: 'turn it on again',
  disable: "turn it off by the agent's own switch, or else set it aside",
  remove: 'take it out, keeping a copy on the host',
  restore: 'bring back what was removed',
};

export function addCommands(program: Command): void {
  const group = program
    .command('extensions')
    .description('skills, MCP servers, hooks and more, across agents and hosts');
  dataCommand(group, 'list', 'what each agent has on each host')
    .option(...HOST_OPTION)
    .option('--agent <name>', 'only of this agent; `shared` is ~/.agents')
    .option('--kind <kind>', `only one of: ${choicesOf(listExtensions.input.kind).join(', ')}`)
    .option('--name <text>', 'only where the name contains this')
    .option(...PROJECT)
    .option('--removed', 'add those that were removed and can be restored')
    .action(list);

  const changeCommand = (
    verb: string,
    description: string,
    run: (named: Named, options: ChangeOptions) => Promise<void>,
  ): Command =>
    actionCommand(group, `${verb} <host> <agent> <kind> <name>`, description)
      .option(...PROJECT)
      .action((host: string, agent: string, kind: Kind, name: string, options: ChangeOptions) =>
        run({ host, agent, kind, name, project: options.project }, options),
      );
  for (const verb of Object.keys(CHANGES) as (keyof typeof CHANGES)[])
    changeCommand(verb, CHANGES[verb], (named, options) =>
      propose(proposeExtensionChange, { ...named, verb }, options),
    );
  changeCommand(
    'copy',
    'copy a skill, an MCP server or a hook, without its secrets',
    (named, { to, keep, ...options }) =>
      propose(proposeExtensionCopy, { ...named, to, keep }, options),
  )
    .requiredOption('--to <targets>', 'HOST[:AGENT[:PROJECT]], or several with commas', commaList)
    .option(
      '--keep <argument>',
      'copy this argument too, as it is no secret; may be repeated',
      (text: string, earlier?: string[]) => [...(earlier ?? []), text],
    );
}

type Kind = Extension['kind'];
type Named = Pick<Extension, 'host' | 'agent' | 'kind' | 'name' | 'project'>;
/** Only `copy` has `to` and `keep`. */
type ChangeOptions = ConfirmOptions & { project?: string; to: string[]; keep?: string[] };

async function list({
  json,
  ...filter
}: JsonOption & InputOf<typeof listExtensions>): Promise<void> {
  const { hosts, extensions } = await connect().call(listExtensions, filter);
  await show({ json }, extensions, () =>
    extensions.length > 0
      ? table(['HOST', 'AGENT', 'KIND', 'NAME', 'STATE', 'DIGEST', 'WHERE'], extensions.map(row))
      : voice.say('extensions-none'),
  );
  for (const { host, problems } of hosts)
    for (const problem of problems) remark(`${host}: ${voice.tell(problem)}`);
}

function row(extension: Extension): string[] {
  const { host, agent, kind, name, enabled, removed, digest, path, project } = extension;
  const state = removed ? 'removed' : enabled ? 'enabled' : 'disabled';
  const where = project ? `${path} (${folderName(project)})` : path;
  return [host, agent, kind, name, state, digest, where];
}
