import { ScriptedMessenger } from '../test/rig/index.js';
import type { Fleet } from './fleet.js';
import { medianMs } from './measure.js';
import type { Result } from './report.js';

export async function* routing({ rig, sessions, scan }: Fleet): AsyncGenerator<Result> {
  const model = await ScriptedMessenger.start();
  await rig.admin.ok('config', 'set', 'messenger.base_url', model.url);
  await rig.admin.ok('config', 'set', 'messenger.model', 'scripted');
  const chat = await rig.chat();
  const value = await medianMs(100, () => {
    model.commands(`status ${sessions[0]!.id}`);
    return chat.from('reader', 'how is the one in project3 doing?');
  });
  yield {
    what: 'a sentence through the bridge, with an instant model',
    unit: 'ms',
    value,
    baseline: scan,
    target: 1 / 100,
  };
  await rig.admin.ok('config', 'unset', 'messenger.model');
  model.stop();
}
