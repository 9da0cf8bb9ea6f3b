import type { Command } from 'commander';
import { inviteHost, listHosts, revokeHost, setHostOwner } from '#features/hosts';
import type { Invitation } from '#protocol';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, table, voice } from '../../core/output.js';

export function addCommands(program: Command): void {
  const hosts = program.command('hosts').description('invite, list and revoke machines');

  dataCommand(hosts, 'invite <name>', 'make a one-use invitation for a machine')
    .option('--owner <person>', 'whose machine it is; by default, yours')
    .option('--again', 'for a host that has joined: to upgrade it, or to move it to a new address')
    .action(async (name: string, { json, ...options }: JsonOption) => {
      const invitation = await connect().call(inviteHost, { name, ...options });
      await show({ json }, invitation, () => instructions(invitation));
    });

  dataCommand(hosts, 'list', 'the hosts that you can reach').action(async (options: JsonOption) => {
    const found = await connect().call(listHosts);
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
      const host = await connect().call(setHostOwner, { name, owner: options.owner });
      await show(options, host, () => `${host.name} now belongs to ${host.owner}.`);
    });

  dataCommand(hosts, 'revoke <name>', 'disconnect a host and end its token').action(
    async (name: string, options: JsonOption) => {
      const host = await connect().call(revokeHost, { name });
      await show(options, host, () => `${name} is revoked. Its workers were left running.`);
    },
  );
}

function instructions({ host, expiresAt, url, token, command, isLoopback }: Invitation): string {
  const port = new URL(url).port || 80;
  const text = `Paste this on ${host} within ${voice.duration(expiresAt - Date.now())}. It needs only Node, and works once.

${command}

Or, where agentmesh is installed:

agentmesh join ${url} --token ${token}`;
  if (!isLoopback) return text;
  return `${text}

Only this machine can reach ${url}. For another machine, do one of these:
  - Open a tunnel from here first: ssh -N -R ${port}:127.0.0.1:${port} ${host}
  - Serve the network over TLS: agentmesh config set hub.listen 0.0.0.0, restart the hub, and invite again.
  - Behind a proxy: agentmesh config set hub.public_url https://…, and invite again.`;
}
