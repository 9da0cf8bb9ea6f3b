import { z } from 'zod';
import { Refusal } from '#phrases';
import type {
  Commands,
  Controls,
  Mode,
  Option,
  Selector,
  WorkerAccess,
} from '../../contract/index.js';
import { ListedOption, type ScriptLink } from '../../shared/installing/script-link.js';
import { modesFrom, Rule } from './modes.js';
import type { PluginCommand } from './plugin-commands.js';

type Plugin = ScriptLink<PluginCommand>;

const COMPACT: Option = { name: 'compact', about: 'Compact session' };
/** In a command's arguments, OpenCode runs !`…` and attaches @PATH, and asks about neither. */
const EXPANDED = /![^]*`|(?<![\w`])@[^\s`,]/;

const Listed = z.array(ListedOption.extend({ expandsWords: z.boolean() }));
const Models = z.object({ options: z.array(ListedOption), current: z.string().optional() });
const Agents = Models.extend({
  options: z.array(ListedOption.extend({ permission: z.array(Rule) })),
});

export function controlsOf(plugin: Plugin, abilities: string[], worker: WorkerAccess): Controls {
  const change = async (command: PluginCommand): Promise<void> => {
    worker.begin();
    await plugin.demand(command);
  };

  const listed = async (): Promise<z.infer<typeof Listed>> =>
    Listed.parse(await plugin.demand({ kind: 'list-commands' }));

  const commands: Commands = {
    async list() {
      const others = (await listed()).filter(({ name }) => name !== COMPACT.name);
      return [COMPACT, ...others.map(({ name, about }) => ({ name, about }))];
    },
    async run(name, args) {
      if (name === COMPACT.name) {
        if (args) throw new Refusal('command-takes-no-words', { name: `/${name}` });
        worker.begin();
        return plugin.start({ kind: 'compact' });
      }
      if (EXPANDED.test(args)) throw new Refusal('command-words-expand');
      if (args && (await listed()).some((each) => each.name === name && each.expandsWords))
        throw new Refusal('command-expands-words', { name: `/${name}` });
      await change({ kind: 'run', name, args });
      return { startsTurn: true };
    },
  };

  const models: Selector<Option> = {
    async list() {
      const { options, current } = Models.parse(await plugin.demand({ kind: 'list-models' }));
      return { options: options.map((each) => withShortName(each, options)), current };
    },
    switchTo: (model) => change({ kind: 'switch', model }),
  };

  const modes: Selector<Mode> = {
    async list() {
      const { options, current } = Agents.parse(await plugin.demand({ kind: 'list-agents' }));
      return { options: modesFrom(options, current), current };
    },
    switchTo: (agent) => change({ kind: 'switch', agent }),
  };

  return {
    ...(abilities.includes('commands') && { commands }),
    ...(abilities.includes('switch') && { models, modes }),
  };
}

/** A model goes without its provider's name where only one provider has it. */
function withShortName(model: Option, all: Option[]): Option {
  const shortOf = ({ name }: Option): string => name.slice(name.indexOf('/') + 1);
  const short = shortOf(model);
  const isShared = all.some((each) => each !== model && shortOf(each) === short);
  return isShared ? model : { ...model, aliases: [short] };
}
