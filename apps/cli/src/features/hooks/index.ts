import type { Command } from 'commander';
import { callHostAgent } from '#client';
import { Home } from '#config';
import { LIMITS } from '#protocol';
import { allOfStdin } from '../../core/stdin/read.js';

const settings = (): Promise<typeof import('./hook-settings.js')> => import('./hook-settings.js');

export function addCommands(program: Command): void {
  const hooks = program
    .command('hooks')
    .description(
      "let agentmesh match more agents' processes to their sessions, and answer outside tmux",
    );

  hooks
    .command('install')
    .description("add agentmesh's hook to each agent's settings")
    .action(async () => (await settings()).install());

  hooks
    .command('remove')
    .description('take it out again')
    .action(async () => (await settings()).remove());

  // The agent runs this. Whatever goes wrong it prints nothing, so the dialog works as usual.
  hooks
    .command('call <agent> <home>', { hidden: true })
    .action(async (agent: string, home: string) => {
      try {
        const input = await allOfStdin(LIMITS.transcriptLineBytes);
        const payload: unknown = JSON.parse(input.toString());
        process.stdout.write(await callHostAgent(new Home(home), { agent, payload }));
      } catch {
        process.exitCode = 0;
      }
    });
}
