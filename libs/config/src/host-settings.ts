import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import type { Home } from './home.js';
import type { Table } from './keys.js';
import { GRANT_KINDS, Settings } from './schema.js';
import { SettingsFile } from './settings-file.js';
import { readState, writeState } from './state-file.js';

/**
 * These keys' defaults allow the most. A file that has lost such a line looks just like one that
 * is half written, so each keeps its last value until the file gives it another.
 */
export const RESTRICTIONS = { mode: 'read-write', exclude: [], grants: GRANT_KINDS };

export interface HostReading {
  readonly settings: Settings['host'];
  /** This is the `host` table in force, without the environment and the defaults. */
  readonly table: Table;
  /** Each is a way in which that differs from what the file says. */
  readonly problems: Phrase[];
}

/** The `host` table in force is the file's, or else the last good one, of which a copy is kept. */
export class HostSettings {
  readonly file: SettingsFile;
  private readonly copy: string;
  private latest?: Table;

  constructor(home: Home, env = process.env) {
    this.file = new SettingsFile(home.settings, env);
    this.copy = home.host('policy.json');
  }

  /** Throws only if the file is broken and no good one has ever been read. */
  read(): HostReading {
    const { table, problems } = this.inForce();
    const settings = this.file.settingsFrom({ host: table }).host;
    this.latest = table;
    return { settings, table, problems };
  }

  /** Makes what was last read the one to fall back on after a restart. */
  async keep(): Promise<void> {
    const { latest } = this;
    if (latest && JSON.stringify(latest) !== JSON.stringify(this.kept() ?? {}))
      await writeState(this.copy, latest);
  }

  private inForce(): Pick<HostReading, 'table' | 'problems'> {
    const last = this.latest ?? this.kept();
    let written: Table | undefined;
    try {
      written = this.file.written();
      this.file.settingsFrom(written ?? {});
      // A copy that is damaged still shows that there was a policy.
      if (!written && (last ? Object.keys(last).length > 0 : existsSync(this.copy)))
        throw new Refusal('settings-blank', { path: this.file.path });
    } catch (error) {
      if (!last) throw error;
      return { table: last, problems: [Refusal.reasonFor(error), phrase('policy-kept')] };
    }
    return withRestrictions(written ?? {}, last ?? {});
  }

  private kept(): Table | undefined {
    try {
      const table = readState<Table>(this.copy);
      return Settings.shape.host.safeParse(table).success ? table : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Gives the file's `host` table, and the restrictions that the file has lost or has put in another table. */
function withRestrictions(written: Table, last: Table): Pick<HostReading, 'table' | 'problems'> {
  const table = { ...(written.host as Table) };
  const problems: Phrase[] = [];
  const lost = Object.entries(RESTRICTIONS).filter(
    ([name, open]) => !(name in table) && !isDeepStrictEqual(last[name] ?? open, open),
  );
  for (const [name] of lost) {
    table[name] = last[name];
    problems.push(phrase('restriction-kept', { key: `host.${name}` }));
  }
  for (const [key, value] of leavesOf(written)) {
    if (/^host\.\w+$/.test(key)) continue;
    const paths = Settings.shape.host.safeParse({ exclude: [value].flat() }).data?.exclude;
    const kinds: string[] | undefined = Settings.shape.host.safeParse({ grants: [value].flat() })
      .data?.grants;
    if (key.endsWith('.mode') && value === 'read-only') table.mode = value;
    else if (key.endsWith('.exclude') && paths?.length)
      table.exclude = [...new Set([...((table.exclude as string[]) ?? []), ...paths])];
    else if (key.endsWith('.grants') && kinds)
      table.grants = ((table.grants as string[]) ?? GRANT_KINDS).filter((kind) =>
        kinds.includes(kind),
      );
    else continue;
    problems.push(phrase('restriction-misplaced', { key }));
  }
  return { table, problems };
}

function leavesOf(table: Table, prefix = ''): [key: string, value: unknown][] {
  return Object.entries(table).flatMap(([name, value]) =>
    typeof value === 'object' && !Array.isArray(value)
      ? leavesOf(value as Table, `${prefix}${name}.`)
      : [[prefix + name, value]],
  );
}
