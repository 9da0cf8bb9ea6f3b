import { Argument, type Command } from 'commander';

export function addCommands(program: Command): void {
  const completion = (): Promise<typeof import('./completion.js')> => import('./completion.js');
  program
    .command('completion')
    .description('print the script for a shell: source <(agentmesh completion bash)')
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .action(async (shell: string) => (await completion()).printScript(shell));

  program
    .command('complete [words...]', { hidden: true })
    .action(async (words: string[]) => (await completion()).complete(program, words));
}
