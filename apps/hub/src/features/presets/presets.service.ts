import { Injectable } from '@nestjs/common';
import { Preset } from '#features/presets';
import { assertWithinLimit, Refusal } from '#phrases';
import { fold, SHORT_NAME } from '#protocol';
import { Database, type Value } from '#sqlite';
import { hasRole, requireInPerson, requireRole, type Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.service.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { OldIntent } from '../../core/conductor/old-intents.js';
import { hasDirectory } from '../../core/fleet/directories.js';
import { Directory } from '../../core/fleet/directory.service.js';

/** The team's named ways to start a session. One does nothing until a `run` of it is confirmed. */
@Injectable()
export class PresetHandler implements Handles<'presets' | 'addPreset' | 'removePreset'> {
  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
    private readonly audit: Audit,
  ) {}

  presets(caller: Caller): Preset[] {
    requireRole(caller, 'operator');
    return this.select('ORDER BY name').filter((preset) => this.maySee(caller, preset));
  }

  addPreset(caller: Caller, { kind: _kind, ...given }: OldIntent<'addPreset'>): Preset {
    requireInPerson(caller);
    requireRole(caller, 'operator');
    assertWithinLimit(given.prompt ?? '');
    const name = fold(given.name);
    if (!SHORT_NAME.test(name) || this.directory.host(name))
      throw new Refusal('preset-name-invalid', { name });
    if (this.select('WHERE name = ?', name).length > 0)
      throw new Refusal('preset-exists', { name });
    const preset = { ...given, name, author: caller.person.name };
    this.database.transaction(() => {
      const sql = 'INSERT INTO presets VALUES (?, ?, ?)';
      this.database.run(sql, name, JSON.stringify(preset), caller.person.id);
      this.audit.record(caller, 'preset.added', { preset });
    });
    return preset;
  }

  removePreset(caller: Caller, { name }: OldIntent<'removePreset'>): Preset {
    requireInPerson(caller);
    requireRole(caller, 'operator');
    const preset = this.named(caller, name);
    if (!this.isAuthor(caller, preset) && !hasRole(caller.person, 'admin'))
      throw new Refusal('not-yours', { author: preset.author });
    this.database.transaction(() => {
      this.database.run('DELETE FROM presets WHERE name = ?', preset.name);
      this.audit.record(caller, 'preset.removed', { preset });
    });
    return preset;
  }

  find(caller: Caller, name: string): Preset | undefined {
    return this.select('WHERE name = ?', fold(name)).find((preset) => this.maySee(caller, preset));
  }

  named(caller: Caller, name: string): Preset {
    const preset = this.find(caller, name);
    if (!preset) throw new Refusal('preset-unknown', { name });
    return preset;
  }

  /** A preset tells of the hosts that have its directory, so it is for those who reach one of them. */
  private maySee(caller: Caller, preset: Preset): boolean {
    return (
      !caller.person.hosts ||
      this.isAuthor(caller, preset) ||
      this.directory.hostsOf(caller.person).some((entry) => hasDirectory(entry, preset.workspace))
    );
  }

  /** The author's name may since have gone to somebody else. */
  private isAuthor({ person }: Caller, { name }: Preset): boolean {
    return this.select('WHERE name = ? AND author_id = ?', name, person.id).length > 0;
  }

  private select(clause: string, ...values: Value[]): Preset[] {
    return this.database
      .all<{ preset: string }>(`SELECT preset FROM presets ${clause}`, ...values)
      .map(({ preset }) => JSON.parse(preset) as Preset);
  }
}
