import type { Command } from 'commander';
import { Home } from '#config';
import { wholeNumber } from '../options.js';

const PORT = ['--port <number>', 'instead of hub.port (8787)', wholeNumber(0, 65_535)] as const;

// The servers are loaded only when one is started, so that every other command stays quick.
const servers = (): Promise<typeof import('../servers.js')> => import('../servers.js');

export function serveCommands(program: Command): void {
  program
    .command('up')
    .description("run the hub and this machine's host-agent")
    .option(...PORT)
    .action(async ({ port }: { port?: number }) => (await servers()).runBoth(port));

  // What a host-agent runs for a large backlog.
  program
    .command('index', { hidden: true })
    .action(async () =>
      (await import('../../../host-agent/src/indexing/bulk.js')).indexInBulk(new Home()),
    );

  program
    .command('hub')
    .description('run the hub alone')
    .option(...PORT)
    .action(async ({ port }: { port?: number }) => (await servers()).runHub(port));

  program
    .command('host')
    .description("run this machine's host-agent")
    .option('--join <url>', 'enrol with this hub first')
    .option('--token <token>', 'the invitation, from `agentmesh hosts invite`')
    .action(async ({ join, token }: { join?: string; token?: string }) => {
      if (!join !== !token)
        throw new Error('--join and --token go together. Give both, or neither.');
      await (await servers()).runHost(join && token ? { url: join, token } : undefined);
    });
}
