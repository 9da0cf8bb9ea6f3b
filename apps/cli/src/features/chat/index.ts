import type { Command } from 'commander';

export function addCommands(program: Command): void {
  program
    .command('chat')
    .description('the IM conversation, in this terminal')
    .action(async () => (await import('./terminal-chat.js')).chat());

  program
    .command('acp')
    .description('the ACP bridge on stdio, for cc-connect and editors')
    .action(async () => (await import('../../../../acp-bridge/src/main.js')).serveAcp());
}
