import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { shellQuoted } from '#processes';
import { bootstrapCode } from './bootstrap-code.js';

const DIST = import.meta.dirname;

/** Packs the running version of agentmesh as one script that installs it and joins this hub. */
@Injectable()
export class Installer {
  private hash?: string;

  /** The bytes are the same every time, so that an invitation outlives a restart. */
  async script(): Promise<Buffer> {
    const { create } = await import('tar');
    const files = readdirSync(DIST, { recursive: true, encoding: 'utf8' }).filter((file) =>
      /^([^/]+\.(c?js|json|txt)|web\/.+\.\w+)$/.test(file),
    );
    const options = {
      cwd: dirname(DIST),
      prefix: 'package',
      gzip: true,
      portable: true,
      noMtime: true,
    };
    const tarball = await create(options, [
      'package.json',
      'LICENSE',
      ...files.sort().map((file) => `dist/${file}`),
    ]).concat();
    return Buffer.concat([
      Buffer.from(`const TARBALL = '${tarball.toString('base64')}';\n`),
      await readFile(join(DIST, 'installer.cjs')),
    ]);
  }

  /**
   * Node cannot pin a certificate in one line, so it is the hash that vouches for the download, and
   * `key` opens nothing else. The invitation is sent only later, by the code that was vouched for.
   */
  async command(url: string, invitation: string, key: string): Promise<string> {
    this.hash ??= createHash('sha256')
      .update(await this.script())
      .digest('base64url');
    // The token goes in the environment, where other accounts on that machine cannot read it.
    return `AGENTMESH_TOKEN=${invitation} node -e '${bootstrapCode(new URL(url), key, this.hash)}' ${shellQuoted(url)}`;
  }
}
