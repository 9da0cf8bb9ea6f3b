import { Injectable } from '@nestjs/common';
import { addPreset, listPresets, Preset, removePreset } from '#features/presets';
import { assertWithinLimit, Refusal } from '#phrases';
import { fold, SHORT_NAME, type InputOf } from '#protocol';
import { Database } from '#sqlite';
import { hasRole, type Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { hasDirectory } from '../../core/fleet/directories.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Messenger } from '../../core/messenger/messenger.service.js';
import { PresetRecords } from './presets.repository.js';

/** The team's named ways to start a session. One does nothing until a `run` of it is confirmed. */
@Injectable()
export class PresetsService {
  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
    private readonly records: PresetRecords,
    private readonly audit: Audit,
    messenger: Messenger,
  ) {
    messenger.learn('preset', (caller, word) => !!this.find(caller, word));
  }

  @Handles(listPresets)
  list(caller: Caller): Preset[] {
    return this.records.all().filter((preset) => this.maySee(caller, preset));
  }

  @Handles(addPreset)
  add(caller: Caller, given: InputOf<typeof addPreset>): Preset {
    assertWithinLimit(given.prompt ?? '');
    const name = fold(given.name);
    if (!SHORT_NAME.test(name) || this.directory.host(name))
      throw new Refusal('preset-name-invalid', { name });
    if (this.records.find(name)) throw new Refusal('preset-exists', { name });
    const preset = { ...given, name, author: caller.person.name };
    this.database.transaction(() => {
      this.records.insert(preset, caller.person.id);
      this.audit.record(caller, 'preset.added', { preset });
    });
    return preset;
  }

  @Handles(removePreset)
  remove(caller: Caller, { name }: InputOf<typeof removePreset>): Preset {
    const preset = this.named(caller, name);
    if (!this.isAuthor(caller, preset) && !hasRole(caller.person, 'admin'))
      throw new Refusal('not-yours', { author: preset.author });
    this.database.transaction(() => {
      this.records.remove(preset.name);
      this.audit.record(caller, 'preset.removed', { preset });
    });
    return preset;
  }

  find(caller: Caller, name: string): Preset | undefined {
    const preset = this.records.find(fold(name));
    return preset && this.maySee(caller, preset) ? preset : undefined;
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
    return this.records.authorIdOf(name) === person.id;
  }
}
