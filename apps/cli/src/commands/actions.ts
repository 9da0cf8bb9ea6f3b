import type { Command } from 'commander';
import { fold, type NewSession, type Proposal } from '#protocol';
import { assertWithinLimit, describeProposal } from '#text';
import { decide, describeProgress, propose, type DecideOptions } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { dataCommand, type JsonOption } from '../options.js';
import { show, voice } from '../output.js';

const FORCE = ['--force', 'take over a busy session too, cutting its turn short'] as const;

export function actionCommand(program: Command, usage: string, description: string): Command {
  return dataCommand(program, usage, description)
    .option('-y, --yes', 'confirm without asking')
    .option('--no-wait', 'return once it is confirmed, without the result');
}

export function actionCommands(program: Command): void {
  actionCommand(
    program,
    'send <session> <text...>',
    'type a message; more sessions may follow as @host:session',
  )
    .option('--interrupt', 'end the current turn first')
    .option(...FORCE)
    .action(
      (
        session: string,
        words: string[],
        options: DecideOptions & { interrupt?: boolean; force?: boolean },
      ) => {
        const firstWord = words.findIndex((word) => !/^@[^\s:]+:\S+$/.test(word));
        const also = words.slice(0, Math.max(0, firstWord));
        const text = words.slice(also.length).join(' ');
        assertWithinLimit(text);
        const { interrupt, force } = options;
        return propose(route`sessions/${session}/send`, { text, also, interrupt, force }, options);
      },
    );

  actionCommand(program, 'interrupt <session>', 'end its current turn').action(
    (session: string, options: DecideOptions) =>
      propose(route`sessions/${session}/interrupt`, {}, options),
  );

  actionCommand(program, 'takeover <session>', 'move it into tmux, or resume it there')
    .option(...FORCE)
    .action((session: string, options: DecideOptions & { force?: boolean }) =>
      propose(route`sessions/${session}/takeover`, { force: options.force }, options),
    );

  actionCommand(program, 'run <host> <directory> [prompt...]', 'start a new session in tmux')
    .option('--name <name>', 'a name for the session')
    .option('--agent <agent>', 'by default, claude')
    .option('--model <model>', "by default, the agent's own")
    .action(
      (host: string, directory: string, words: string[], options: DecideOptions & NewSession) => {
        const { name, agent, model } = options;
        return propose(
          route`hosts/${host}/run`,
          { directory, prompt: words.join(' '), name, agent, model },
          options,
        );
      },
    );

  actionCommand(program, 'exit <session>', 'end the agent, and nothing else').action(
    (session: string, options: DecideOptions) =>
      propose(route`sessions/${session}/exit`, {}, options),
  );

  dataCommand(program, 'pending', 'your proposals and waiting actions').action(
    async (options: JsonOption) => {
      const proposals = await connect().get<Proposal[]>('proposals');
      const describe = (proposal: Proposal): string =>
        proposal.state === 'pending'
          ? `${describeProposal(voice, proposal)}\nagentmesh confirm ${proposal.code}`
          : describeProgress(proposal);
      await show(
        options,
        proposals,
        () => proposals.map(describe).join('\n\n') || voice.say('nothing-pending'),
      );
    },
  );

  actionCommand(program, 'confirm <code>', 'confirm a pending proposal of yours').action(
    async (code: string, options: DecideOptions) => {
      const hub = connect();
      await decide(hub, await hub.get<Proposal>(route`proposals/${fold(code)}`), {
        ...options,
        yes: true,
      });
    },
  );

  dataCommand(program, 'cancel <code>', 'drop a proposal, or withdraw a waiting action').action(
    async (code: string, options: JsonOption) => {
      const proposal = await connect().call<Proposal>(
        'POST',
        route`proposals/${fold(code)}/cancel`,
      );
      await show(options, proposal, () =>
        proposal.state === 'cancelled'
          ? voice.say('cancelled', proposal)
          : describeProgress(proposal),
      );
    },
  );
}
