import type { Command } from 'commander';
import type { Proposal, WorkerRequest } from '#protocol';
import { describeRequest } from '#wording';
import { report } from '../confirmation.js';
import { takingText, textOf } from '../free-text.js';
import { connect, route } from '../hub.js';
import { dataCommand, type JsonOption } from '../options.js';
import { show, voice } from '../output.js';

export function requestCommands(program: Command): void {
  dataCommand(program, 'requests', "workers' open permission prompts and questions").action(
    async (options: JsonOption) => {
      const open = await connect().get<WorkerRequest[]>('requests');
      await show(
        options,
        open,
        () => open.map(describeRequestHere).join('\n\n') || voice.say('no-requests'),
      );
    },
  );

  dataCommand(program, 'approve <code>', 'allow it, this once').action(
    (code: string, options: JsonOption) => settle(route`requests/${code}/approve`, {}, options),
  );

  takingText(dataCommand(program, 'deny <code> [reason...]', 'refuse it'), 1).action(
    (code: string, words: string[], options: JsonOption) =>
      settle(route`requests/${code}/deny`, { reason: textOf(words) }, options),
  );

  takingText(
    dataCommand(
      program,
      'answer <code> <answer...>',
      "answer a question: 2, 1,3 or words; ';' between questions",
    ),
    1,
  ).action((code: string, words: string[], options: JsonOption) =>
    settle(route`requests/${code}/answer`, { answer: textOf(words) }, options),
  );
}

async function settle(path: string, body: object, options: JsonOption): Promise<void> {
  const hub = connect();
  await report(hub, await hub.call<Proposal>('POST', path, body), options);
}

/** With the commands to answer it as they are typed in a shell. */
export function describeRequestHere(request: WorkerRequest): string {
  return describeRequest(voice, request).replace(/^Say `(.*)$/gm, 'Run `agentmesh $1');
}
