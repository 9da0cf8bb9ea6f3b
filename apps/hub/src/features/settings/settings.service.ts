import { Injectable } from '@nestjs/common';
import { listSettings, LiveSettings } from '#config';
import { changeSettings, getSettings, testModel, type SettingValues } from '#features/settings';
import { Refusal } from '#phrases';
import type { InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Messenger } from '../../core/messenger/messenger.service.js';

/** These leave out a host's policy, and anything that names a file, a program or where the hub listens. */
const REMOTE = /^(messenger|gate|notify|chat|list|im\.platforms)\./;

@Injectable()
export class SettingsService {
  constructor(
    private readonly settings: LiveSettings,
    private readonly messenger: Messenger,
    private readonly audit: Audit,
  ) {}

  @Handles(getSettings)
  list(): SettingValues {
    return Object.fromEntries(
      Object.entries(listSettings(this.settings.current)).filter(([key]) => REMOTE.test(key)),
    );
  }

  @Handles(changeSettings)
  async change(caller: Caller, { values }: InputOf<typeof changeSettings>): Promise<SettingValues> {
    const key = Object.keys(values).find((each) => !REMOTE.test(each));
    if (key) throw new Refusal('setting-local', { key });
    // Pointing the model at another server would otherwise be a way to read the key.
    const { base_url = null } = this.settings.current.messenger;
    const hasMoved = 'messenger.base_url' in values && values['messenger.base_url'] !== base_url;
    await this.settings.file.setAll(hasMoved ? { 'messenger.api_key': null, ...values } : values);
    this.audit.record(caller, 'settings.changed', { keys: Object.keys(values) });
    return this.list();
  }

  @Handles(testModel)
  async test(): Promise<{ ms: number }> {
    return { ms: await this.messenger.test() };
  }
}
