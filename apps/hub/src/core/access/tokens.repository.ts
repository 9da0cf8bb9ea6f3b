import { createHash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { TOKEN_KINDS, tokenParts, withTrust, type TokenInfo, type TokenKind } from '#protocol';
import { Database } from '#sqlite';
import { Endpoint } from './endpoint.js';

export type CredentialKind =
  TokenKind | 'host' | 'invitation' | 'installer' | 'link' | 'sign-in' | 'console';

export interface StoredToken {
  readonly id: string;
  readonly kind: CredentialKind;
  readonly personId?: number;
  readonly host?: string;
  readonly expiresAt?: number;
  readonly parentId?: string;
}

/** Stores every secret that the hub hands out, but only as a hash. */
@Injectable()
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly endpoint: Endpoint,
  ) {}

  issue(
    { kind, personId, host, expiresAt, parentId }: Omit<StoredToken, 'id'>,
    token = `am_${kind}_${randomBytes(24).toString('base64url')}`,
  ): { id: string; token: string } {
    const id = randomBytes(5).toString('hex');
    this.database.run(
      `INSERT INTO tokens (id, hash, kind, person_id, host, created_at, expires_at, parent_id)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      id,
      hashOf(token),
      kind,
      personId,
      host,
      Date.now(),
      expiresAt,
      parentId,
    );
    // A browser cannot pin a certificate.
    const isForBrowser = kind === 'sign-in' || kind === 'console';
    return { id, token: withTrust(token, isForBrowser ? undefined : this.endpoint.trust) };
  }

  find(token: string): StoredToken | undefined {
    return this.database.get<StoredToken>(
      `SELECT id, kind, person_id AS personId, host, parent_id AS parentId FROM tokens
       WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)`,
      hashOf(token),
      Date.now(),
    );
  }

  /** Lists the tokens that people made, and leaves out hosts' and one-use ones. */
  list(): TokenInfo[] {
    return this.database.all<TokenInfo>(
      `SELECT tokens.id, kind, name AS person, created_at AS createdAt
       FROM tokens JOIN people ON people.id = person_id
       WHERE kind IN (SELECT value FROM json_each(?)) ORDER BY created_at`,
      JSON.stringify(TOKEN_KINDS),
    );
  }

  exists(id: string): boolean {
    return !!this.database.get('SELECT 1 FROM tokens WHERE id = ?', id);
  }

  generationOf(id: string): number {
    const sql = 'SELECT generation FROM tokens WHERE id = ?';
    return this.database.get<{ generation: number }>(sql, id)?.generation ?? 0;
  }

  raiseGeneration(id: string, generation: number): void {
    const sql = 'UPDATE tokens SET generation = ?1 WHERE id = ?2 AND generation < ?1';
    this.database.run(sql, generation, id);
  }

  remove(id: string): void {
    this.database.run('DELETE FROM tokens WHERE id = ?', id);
  }

  removeForHost(host: string, ...kinds: CredentialKind[]): void {
    for (const kind of kinds)
      this.database.run('DELETE FROM tokens WHERE host = ? AND kind = ?', host, kind);
  }
}

function hashOf(token: string): string {
  return createHash('sha256').update(tokenParts(token).secret).digest('hex');
}
