import { existsSync } from 'node:fs';
import { HubClient } from '#client';
import { writePrivate } from '#config';
import type { HostInfo } from '#protocol';

export interface HandOver {
  invitationFile?: string;
  bridgeTokenFile?: string;
}

/**
 * Leaves tokens in files for the containers beside a hub, so that none has to be chosen or typed.
 * A file that is there stays, which is how a revoked host or bridge stays revoked.
 */
export async function handOver(
  hub: HubClient,
  { invitationFile, bridgeTokenFile }: HandOver,
): Promise<void> {
  const write = async (file: string, path: string, body: object): Promise<void> =>
    writePrivate(file, `${(await hub.call<{ token: string }>('POST', path, body)).token}\n`);

  if (bridgeTokenFile && !existsSync(bridgeTokenFile))
    await write(bridgeTokenFile, 'tokens', { kind: 'bridge' });
  if (!invitationFile) return;
  const [, name, file] = /^([^=]+)=(.+)$/.exec(invitationFile) ?? [];
  if (!file) throw new Error('Write --invitation-file as NAME=FILE.');
  const known = (await hub.get<HostInfo[]>('hosts')).find((host) => host.name === name);
  if (!existsSync(file) || known?.status === 'invited')
    await write(file, 'hosts', { name, again: true });
}
