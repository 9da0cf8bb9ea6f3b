import { addPreset, describePresets, listPresets, removePreset } from '#features/presets';
import { inPages } from '../../core/messenger/pages.js';
import { tidy } from '../../core/messenger/arguments.js';
import { command, type Command } from '../../core/messenger/command.js';
import { splitSubcommand } from '../../core/messenger/subcommands.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';
import { parseRun } from '../run/run.chat.js';

function parsePresets(rest: string, vocabulary: Vocabulary): Command | undefined {
  const [action, tail] = splitSubcommand(rest);
  const [, name, definition] = /^(\S+)\s*(.*)$/s.exec(tail) ?? [];
  if (action === 'list' && !name)
    return inPages(listPresets, {}, (voice, all, page) => describePresets(voice, page(all)));
  if (action === 'remove' && name && !definition)
    return command(removePreset, { name: tidy(name) }, ({ voice }, { name }) =>
      voice.say('preset-removed', { name }),
    );
  if (action !== 'add' || !name || !definition) return undefined;
  // The rest is written as for `run`, with a workspace that no host need have yet.
  const run = parseRun(definition, {
    ...vocabulary,
    filterFor: () => undefined,
    isA: () => false,
    isDirectory: () => true,
  });
  if (!run?.directory || run.name || run.worktree) return undefined;
  const { directory: workspace, prompt, agent, model, check } = run;
  return command(
    addPreset,
    { name, workspace, prompt, agent, model, check },
    ({ voice }, { name }) => voice.say('preset-added', { name }),
  );
}

export const PRESETS_VERBS: Verb[] = [
  {
    words: ['presets', 'preset', '预设'],
    help: 'help-presets',
    parse: parsePresets,
  },
];
