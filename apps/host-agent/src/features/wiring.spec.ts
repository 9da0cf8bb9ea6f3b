import { EventEmitter } from 'node:events';
import { readdirSync } from 'node:fs';
import { pageCall, sliceCall, type HostCall } from '#protocol';
import type { Core } from '../core/core.js';
import { FEATURES } from './index.js';

it('serves once each host call that a feature declares', async () => {
  const served: string[] = [];
  const core = {
    link: { serve: ({ name }: HostCall) => served.push(name) },
    actions: { register() {} },
    home: { host: String },
    watcher: new EventEmitter(),
  } as unknown as Core;
  for (const feature of FEATURES) feature(core);

  const declared = [pageCall.name, sliceCall.name];
  for (const folder of readdirSync('libs/features').filter((name) => !name.endsWith('.ts')))
    for (const value of Object.values<HostCall>(await import(`#features/${folder}`)))
      if (value.input && value.timeoutMs) declared.push(value.name);
  expect(served.sort()).toEqual(declared.sort());
});
