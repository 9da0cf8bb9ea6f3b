import type { Command } from 'commander';

export function addCommands(program: Command): void {
  program
    .command('init')
    .description('from nothing to your first IM message')
    .action(async () => (await import('./init.js')).init());
}
