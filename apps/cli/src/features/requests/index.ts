import type { Command } from 'commander';
import { answerRequest, approveRequest, denyRequest, listRequests } from '#features/requests';
import type { RouteInput, WorkerRequest } from '#protocol';
import { describeRequest } from '#wording';
import { takingText, textOf } from '../../core/free-text.js';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { report, type ProposingIntent } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'requests', "workers' open permission prompts and questions").action(
    async (options: JsonOption) => {
      const open = await connect().call(listRequests);
      await show(
        options,
        open,
        () => open.map(describeRequestHere).join('\n\n') || voice.say('no-requests'),
      );
    },
  );

  dataCommand(program, 'approve <code>', 'allow it, this once').action(
    (code: string, options: JsonOption) => settle(approveRequest, { code }, options),
  );

  takingText(dataCommand(program, 'deny <code> [reason...]', 'refuse it'), 1).action(
    (code: string, words: string[], options: JsonOption) =>
      settle(denyRequest, { code, reason: textOf(words) }, options),
  );

  takingText(
    dataCommand(
      program,
      'answer <code> <answer...>',
      "answer a question: 2, 1,3 or words; ';' between questions",
    ),
    1,
  ).action((code: string, words: string[], options: JsonOption) =>
    settle(answerRequest, { code, answer: textOf(words) }, options),
  );
}

async function settle<Declared extends ProposingIntent>(
  intent: Declared,
  input: RouteInput<Declared>,
  options: JsonOption,
): Promise<void> {
  const hub = connect();
  await report(hub, await hub.call<ProposingIntent>(intent, input), options);
}

/** The commands that answer it are given as they are typed in a shell. */
export function describeRequestHere(request: WorkerRequest): string {
  return describeRequest(voice, request).replace(/^Say `(.*)$/gm, 'Run `agentmesh $1');
}
