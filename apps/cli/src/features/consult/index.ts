import type { Command } from 'commander';
import { askSession, consultFooter, stopConsults, type ConsultResult } from '#features/consult';
import { inert } from '#text';
import type { ToolLoader } from '../../core/feature.js';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { printJson, remark, show, voice } from '../../core/output.js';
import { promptIn, takingPrompt, type StdinOption } from '../../core/prompt.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  takingPrompt(
    dataCommand(
      program,
      'ask <session> <question...>',
      'have a read-only fork of the worker answer',
    ),
    1,
  ).action(ask);

  dataCommand(program, 'stop', 'stop your running consults').action(async (options: JsonOption) => {
    const result = await connect().call(stopConsults);
    await show(options, result, () =>
      voice.say(result.stopped > 0 ? 'stopped' : 'nothing-to-stop'),
    );
  });
}

/** Only the worker's words go to stdout. Ctrl-C stops the fork. */
async function ask(
  reference: string,
  words: string[],
  { json, stdin }: JsonOption & StdinOption,
): Promise<void> {
  const question = await promptIn(words, { stdin, json, yes: true });
  let [session, text] = ['', ''];
  let result: ConsultResult | undefined;
  try {
    for await (const part of await connect().call(askSession, { session: reference, question })) {
      if ('usage' in part) result = part;
      if ('session' in part) session = part.session;
      if ('text' in part) text += part.text;
      if ('label' in part && !json) remark(voice.say('consult-from', part));
      if ('text' in part && !json) process.stdout.write(inert(part.text));
    }
  } finally {
    if (text && !json) process.stdout.write('\n');
  }
  if (!result) throw new Error('The hub hung up before the answer was complete. Ask again.');
  if (json) printJson({ session, text, ...result });
  else remark(voice.tell(...consultFooter(result)));
}
