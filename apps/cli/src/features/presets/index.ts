import type { Command } from 'commander';
import { addPreset, describePresets, listPresets, removePreset } from '#features/presets';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { promptIn, takingPrompt, type StdinOption } from '../../core/prompt.js';

export function addCommands(program: Command): void {
  const presets = program
    .command('presets')
    .description("the team's named ways to start a session");
  dataCommand(presets, 'list', 'all of them', true).action(async (options: JsonOption) => {
    const found = await connect().call(listPresets);
    await show(options, found, () => describePresets(voice, found));
  });
  takingPrompt(
    dataCommand(
      presets,
      'add <name> <workspace> [prompt...]',
      'save one; a prompt of - is read from stdin',
    ),
    2,
  )
    .option('--agent <agent>', 'by default, claude')
    .option('--model <model>', "by default, the agent's own")
    .option('--check <name>', 'run this check when the turn ends')
    .action(
      async (
        name: string,
        workspace: string,
        words: string[],
        { json, stdin, ...rest }: JsonOption & StdinOption,
      ) => {
        const preset = await connect().call(addPreset, {
          name,
          workspace,
          prompt: await promptIn(words, { stdin, json, yes: true }),
          ...rest,
        });
        await show({ json }, preset, () => voice.say('preset-added', { name: preset.name }));
      },
    );
  dataCommand(presets, 'remove <name>', 'forget one').action(
    async (name: string, options: JsonOption) =>
      show(options, await connect().call(removePreset, { name }), () =>
        voice.say('preset-removed', { name }),
      ),
  );
}
