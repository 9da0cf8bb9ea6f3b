import { Option, type Command } from 'commander';
import { tokenFromEnvironment, type Credentials } from '#client';
import { Home } from '#config';
import { wholeNumber } from '../../core/options.js';
import type { HubFlags } from './servers.js';

const INVITATION = ['--token <token>', 'the invitation; by default, AGENTMESH_TOKEN'] as const;

// The servers are loaded only when one is started, so that every other command stays quick.
const servers = (): Promise<typeof import('./servers.js')> => import('./servers.js');

function hubCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--port <number>', 'instead of hub.port (8787)', wholeNumber(0, 65_535))
    .option('--bind <address>', 'instead of hub.listen; any but loopback is served over TLS')
    .addOption(
      new Option('--encrypted-by <what>', 'serve plain HTTP, because this encrypts').choices([
        'proxy',
        'network',
      ]),
    );
}

export function addCommands(program: Command): void {
  hubCommand(program, 'up', "run the hub and this machine's host-agent").action(
    async (flags: HubFlags) => (await servers()).runBoth(flags),
  );

  hubCommand(program, 'hub', 'run the hub alone')
    .option(
      '--invitation-file <name=file>',
      'keep an invitation for that host there, until it joins',
    )
    .option('--bridge-token-file <file>', 'write a bridge token there, unless the file exists')
    .action(async (flags: HubFlags) => (await servers()).runHub(flags));

  // A host-agent runs this for a large backlog.
  program
    .command('index', { hidden: true })
    .action(async () =>
      (await import('../../../../host-agent/src/core/indexing/bulk.js')).indexInBulk(new Home()),
    );

  program
    .command('host')
    .description("run this machine's host-agent")
    .option('--join <url>', 'enrol with this hub first')
    .option(...INVITATION)
    .action(async ({ join, token }: { join?: string; token?: string }) => {
      if (token && !join) throw new Error('--token needs --join URL too.');
      await (await servers()).runHost(join === undefined ? undefined : invitationTo(join, token));
    });

  program
    .command('join <url>')
    .description('enrol this machine, and offer the hooks and a service')
    .option(...INVITATION)
    .option('-y, --yes', 'take both without asking')
    .action(async (url: string, { token, yes }: { token?: string; yes?: boolean }) =>
      (await import('./join.js')).join(invitationTo(url, token), yes),
    );
}

function invitationTo(url: string, token = tokenFromEnvironment()): Credentials {
  if (!token)
    throw new Error('Give the invitation with --token. `agentmesh hosts invite NAME` makes one.');
  return { url: url.replace(/\/$/, ''), token: token.trim() };
}
