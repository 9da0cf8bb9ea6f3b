import { existsSync } from 'node:fs';
import type { HubClient } from '#client';
import { writePrivate } from '#config';
import { inviteHost, listHosts } from '#features/hosts';
import { createToken } from '#features/tokens';

export interface TokenFiles {
  invitationFile?: string;
  bridgeTokenFile?: string;
}

/**
 * Leaves tokens in files for the containers beside a hub, so that none has to be chosen or typed.
 * A file that is there stays, which is how a revoked host or bridge stays revoked.
 */
export async function writeTokenFiles(
  hub: HubClient,
  { invitationFile, bridgeTokenFile }: TokenFiles,
): Promise<void> {
  const write = (file: string, { token }: { token: string }): Promise<void> =>
    writePrivate(file, `${token}\n`);

  if (bridgeTokenFile && !existsSync(bridgeTokenFile))
    await write(bridgeTokenFile, await hub.call(createToken, { kind: 'bridge' }));
  if (!invitationFile) return;
  const [, name, file] = /^([^=]+)=(.+)$/.exec(invitationFile) ?? [];
  if (!name || !file) throw new Error('Write --invitation-file as NAME=FILE.');
  const known = (await hub.call(listHosts)).find((host) => host.name === name);
  if (!existsSync(file) || known?.status === 'invited')
    await write(file, await hub.call(inviteHost, { name, again: true }));
}
