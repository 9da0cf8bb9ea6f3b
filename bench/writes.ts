import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { TmuxTap } from '../test/rig/index.js';
import type { Fleet } from './fleet.js';
import { elapsedMs, median, medianOf } from './measure.js';
import type { Result } from './report.js';

export async function* sending({ rig, box, scan }: Fleet): AsyncGenerator<Result> {
  const worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
  const chat = await rig.chat();
  // The tap notes the write once tmux has made it. Its own shell script is counted against us.
  const tap = new TmuxTap(box);
  const written = join(box.home, 'tap/written');
  box.write('tap/written', '');

  const delivered: number[] = [];
  const value = await medianOf(20, async () => {
    const text = `message ${delivered.length}`;
    await chat.from('reader', `send ${worker.id} ${text}`);
    const watcher = watch(written);
    const reply = elapsedMs(() => chat.from('reader', 'yes'));
    const toFirstKey = await elapsedMs(() => once(watcher, 'change'));
    watcher.close();
    delivered.push(await reply);
    await rig.session(worker.id, { status: 'idle', reply: `Echo: ${text}` });
    return toFirstKey;
  });
  yield { what: '`yes` → first key sent', unit: 'ms', value, baseline: scan, target: 1 / 25 };
  yield {
    what: '`yes` → "Delivered" in the chat',
    unit: 'ms',
    value: median(delivered),
    baseline: scan,
  };
  tap.remove();
  worker.close();
}
