import type { Command } from 'commander';
import { callHostAgent } from '#client';
import { Home } from '#config';
import { print } from '../output.js';

const settings = (): Promise<typeof import('../hook-settings.js')> => import('../hook-settings.js');

export function hookCommands(program: Command): void {
  const hooks = program
    .command('hooks')
    .description(
      "let agentmesh match more agents' processes to their sessions, and answer outside tmux",
    );

  hooks
    .command('install')
    .description("add agentmesh's hook to each agent's settings")
    .action(async () => print(await (await settings()).install()));

  hooks
    .command('remove')
    .description('take it out again')
    .action(async () => print(await (await settings()).remove()));

  // What the agent runs. Whatever goes wrong it prints nothing, so the dialog works as usual.
  hooks
    .command('call <agent> <home>', { hidden: true })
    .action(async (agent: string, home: string) => {
      try {
        const payload: unknown = JSON.parse(
          Buffer.concat(await process.stdin.toArray()).toString(),
        );
        process.stdout.write(await callHostAgent(new Home(home), { agent, payload }));
      } catch {
        process.exitCode = 0;
      }
    });
}
