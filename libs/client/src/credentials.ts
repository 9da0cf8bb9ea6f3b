import { closeSync, openSync, readSync } from 'node:fs';
import { Home, readState } from '#config';
import { Refusal } from '#phrases';
import { tokenParts, withTrust } from '#protocol';

const TOKEN_FILE_BYTES = 4096;

export interface Credentials {
  url: string;
  token: string;
}

/** A running hub leaves this in its home, so that clients there act as its first admin. */
export interface LocalAccess extends Credentials {
  pid: number;
}

/** The environment comes first, then the saved login, then the hub that runs from the same home. */
export function findCredentials(home = new Home()): Credentials {
  const url = process.env.AGENTMESH_URL?.trim();
  const token = tokenFromEnvironment();
  if (url && token) return { url, token };

  const saved = savedCredentials(home);
  // A stored token goes only to the hub that it came from.
  if (url && url.replace(/\/$/, '') !== saved?.url) throw new Refusal('token-missing', { url });
  if (!saved) throw new Refusal('no-hub', { home: home.root });
  return { url: saved.url, token: token || saved.token };
}

export function savedCredentials(home: Home): Credentials | undefined {
  return readState<Credentials>(home.login) ?? localAccess(home);
}

export function tokenFromEnvironment(): string | undefined {
  const { AGENTMESH_TOKEN: token, AGENTMESH_TOKEN_FILE: file } = process.env;
  return token?.trim() || (file && tokenIn(file));
}

/** The read is bounded, since the path may be of a device or of some huge file. */
function tokenIn(path: string): string {
  const buffer = Buffer.alloc(TOKEN_FILE_BYTES);
  let length: number;
  try {
    const fd = openSync(path, 'r');
    length = readSync(fd, buffer);
    closeSync(fd);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code!;
    throw new Refusal('token-file-unusable', { path, cause });
  }
  if (length === buffer.length) throw new Refusal('token-file-unusable', { path, cause: 'EFBIG' });
  return buffer.toString('utf8', 0, length).trim();
}

/** Another token of the same hub takes the address and the trust of these credentials. */
export function alongside({ url, token }: Credentials, other: string): Credentials {
  return { url, token: withTrust(other, tokenParts(token).trust) };
}

export function localAccess(home: Home): LocalAccess | undefined {
  const access = readState<LocalAccess>(home.hub('local-access.json'));
  try {
    // Once that hub is gone, its port may be anybody's.
    return access && process.kill(access.pid, 0) ? access : undefined;
  } catch {
    return undefined;
  }
}
