import { Body, Controller, Get, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { listSettings, LiveSettings } from '#config';
import { Refusal } from '#phrases';
import { requireAdmin, type Caller } from '../access/caller.js';
import { Audit } from '../audit/audit.service.js';
import { Messenger } from '../messenger/messenger.service.js';
import { CurrentCaller } from './auth.guard.js';
import { SettingsBody } from './dto/access.dto.js';
import { Gives } from './openapi.js';

/** Not a host's policy, nor anything that names a file, a program or where the hub listens. */
const REMOTE = /^(messenger|gate|notify|chat|list|im\.platforms)\./;
const Values = z.record(z.string(), z.unknown());

@Controller('api/settings')
export class SettingsController {
  constructor(
    private readonly settings: LiveSettings,
    private readonly messenger: Messenger,
    private readonly audit: Audit,
  ) {}

  @Get()
  @Gives(Values, "The hub's settings that can be changed from afar. A secret is never given back.")
  list(@CurrentCaller() caller: Caller): object {
    requireAdmin(caller);
    return Object.fromEntries(
      Object.entries(listSettings(this.settings.current)).filter(([key]) => REMOTE.test(key)),
    );
  }

  @Patch()
  @Gives(Values, 'Changes some of them.')
  async change(@CurrentCaller() caller: Caller, @Body() { values }: SettingsBody): Promise<object> {
    requireAdmin(caller);
    const key = Object.keys(values).find((each) => !REMOTE.test(each));
    if (key) throw new Refusal('setting-local', { key });
    // Pointing the model at another server would otherwise be a way to read the key.
    const { base_url = null } = this.settings.current.messenger;
    const hasMoved = 'messenger.base_url' in values && values['messenger.base_url'] !== base_url;
    await this.settings.file.setAll(hasMoved ? { 'messenger.api_key': null, ...values } : values);
    this.audit.record(caller, 'settings.changed', { keys: Object.keys(values) });
    return this.list(caller);
  }

  @Post('test-model')
  @Gives(z.object({ ms: z.number() }), "Makes one routing call to the messenger's model.")
  async test(@CurrentCaller() caller: Caller): Promise<object> {
    requireAdmin(caller);
    return { ms: await this.messenger.test() };
  }
}
