import type { Command } from 'commander';
import { answerRequest, approveRequest, denyRequest, listRequests } from '#features/requests';
import { Refusal } from '#phrases';
import type { RouteInput, WorkerRequest } from '#protocol';
import { describeProgress, describeRequest } from '#wording';
import { takingText, textOf } from '../../core/free-text.js';
import { connect, connectForRows } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { report, settled, type ProposingIntent } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'requests', "workers' open permission prompts and questions").action(
    async (options: JsonOption) => {
      const open = await connectForRows().call(listRequests);
      await show(
        options,
        open,
        () =>
          open
            .map((each, index) =>
              describeRequestHere(each, open.length > 1 ? index + 1 : undefined),
            )
            .join('\n\n') || voice.say('no-requests'),
      );
    },
  );

  dataCommand(
    program,
    'approve <code...>',
    'allow each, this once; a row of `requests` will do',
  ).action(async (codes: string[], options: JsonOption) => {
    if (codes.length === 1) await settle(approveRequest, { code: codes[0]! }, options);
    else await approveSeveral([...new Set(codes)], options);
  });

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

/** One that cannot be approved does not keep the others waiting. */
async function approveSeveral(codes: string[], options: JsonOption): Promise<void> {
  const hub = connect();
  const results = await Promise.all(
    codes.map(async (code) => {
      try {
        const proposal = await settled(hub, await hub.call(approveRequest, { code }));
        const approved = proposal.steps.every(({ state }) => state === 'done');
        return { code, approved, message: describeProgress(voice, proposal) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { code, approved: false, message: `[${code}] ${error.message}` };
      }
    }),
  );
  await show(options, results, () => results.map(({ message }) => message).join('\n'));
  if (results.some(({ approved }) => !approved)) process.exitCode = 1;
}

export async function settle<Declared extends ProposingIntent>(
  intent: Declared,
  input: RouteInput<Declared>,
  options: JsonOption,
): Promise<void> {
  const hub = connect();
  await report(hub, await hub.call<ProposingIntent>(intent, input), options);
}

/** The commands that answer it are given as they are typed in a shell. */
export function describeRequestHere(request: WorkerRequest, row?: number): string {
  return describeRequest(voice, request, row).replace(/^Say `(.*)$/gm, 'Run `agentmesh $1');
}
