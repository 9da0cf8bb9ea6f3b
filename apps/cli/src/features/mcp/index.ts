import type { Command } from 'commander';
import { Home } from '#config';
import type { Feature } from '../../core/feature.js';
import { print } from '../../core/output.js';

const registration = (): Promise<typeof import('./registration.js')> => import('./registration.js');

export function addCommands(program: Command, features: readonly Feature[]): void {
  const serve = async (home?: string): Promise<void> =>
    (await import('./server.js')).serveMcp(new Home(home), features);
  const mcp = program
    .command('mcp')
    .description(
      'an MCP server on stdio, with which an agent can read sessions and propose actions',
    )
    .action(() => serve());
  mcp
    .command('install [agents...]')
    .description('register it with these agents, or with all that are installed')
    .action(async (agents: string[]) => print(await (await registration()).install(agents)));
  mcp
    .command('remove [agents...]')
    .description('take it out again')
    .action(async (agents: string[]) => (await registration()).remove(agents));
  // Agents run this. Some pass on little of their environment, so the home is an argument.
  mcp.command('serve <home>', { hidden: true }).action((home: string) => serve(home));
}
