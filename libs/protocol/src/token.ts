/**
 * A token is a secret, and then perhaps a dot and how its hub may be trusted, so that whoever is
 * given one needs nothing else to reach the hub safely.
 */
export interface TokenParts {
  readonly secret: string;
  /** The SHA-256 of the hub's certificate, in base64url; or `PRIVATE_NETWORK`. */
  readonly trust?: string;
}

/** The hub's admin has stated that the network encrypts, so plain HTTP will do. */
export const PRIVATE_NETWORK = 'private';

export function tokenParts(token: string): TokenParts {
  const [secret = '', trust] = token.split('.');
  return { secret, trust };
}

export function withTrust(token: string, trust: string | undefined): string {
  return tokenParts(token).secret + (trust ? `.${trust}` : '');
}
