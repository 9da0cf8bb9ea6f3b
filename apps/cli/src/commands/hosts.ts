import type { Command } from 'commander';
import { isLoopback } from '#client';
import type { HostInfo, Invitation } from '#protocol';
import { connect, route } from '../hub.js';
import { dataCommand, type JsonOption } from '../options.js';
import { show, table, voice } from '../output.js';

export function hostCommands(program: Command): void {
  const hosts = program.command('hosts').description('invite, list and revoke machines');

  dataCommand(hosts, 'invite <name>', 'make a one-use invitation for a machine')
    .option('--owner <person>', 'whose machine it is; by default, yours')
    .action(async (name: string, options: JsonOption & { owner?: string }) => {
      const hub = connect();
      const invitation = await hub.call<Invitation>('POST', 'hosts', {
        name,
        owner: options.owner,
      });
      const url = invitation.publicUrl ?? hub.credentials.url;
      const command = `agentmesh host --join ${url} --token ${invitation.token}`;
      await show(options, { ...invitation, url, command }, () =>
        instructions(invitation, url, command),
      );
    });

  dataCommand(hosts, 'list', 'the hosts that you can reach').action(async (options: JsonOption) => {
    const found = await connect().get<HostInfo[]>('hosts');
    await show(options, found, () =>
      table(
        ['HOST', 'OWNER', 'STATUS', 'LIVE', 'MODE', 'VERSION'],
        found.map(({ name, owner, status, lastSeenAt, liveSessions, mode = '', version = '' }) => [
          name,
          owner,
          status === 'offline' && lastSeenAt
            ? voice.say('status-offline', { age: voice.age(lastSeenAt) })
            : status,
          liveSessions,
          mode,
          version,
        ]),
      ),
    );
  });

  dataCommand(hosts, 'set <name>', "change a host's owner")
    .requiredOption('--owner <person>', 'the new owner')
    .action(async (name: string, options: JsonOption & { owner: string }) => {
      const host = await connect().call<HostInfo>('PATCH', route`hosts/${name}`, {
        owner: options.owner,
      });
      await show(options, host, () => `${host.name} now belongs to ${host.owner}.`);
    });

  dataCommand(hosts, 'revoke <name>', 'disconnect a host and end its token').action(
    async (name: string, options: JsonOption) => {
      const host = await connect().call('DELETE', route`hosts/${name}`);
      await show(options, host, () => `${name} is revoked. Its workers were left running.`);
    },
  );
}

function instructions({ host, expiresAt }: Invitation, url: string, command: string): string {
  const { hostname, port } = new URL(url);
  const text = `Run this on ${host} within ${voice.duration(expiresAt - Date.now())}. It works once.\n\n  ${command}`;
  if (!isLoopback(hostname)) return text;
  return `${text}

That address is this machine's own. For another machine, first open a tunnel from here with
\`ssh -N -R ${port}:127.0.0.1:${port} ${host}\`, or serve the hub over HTTPS and set hub.public_url.`;
}
