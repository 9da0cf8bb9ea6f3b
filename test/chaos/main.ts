// `npm run chaos [-- --seed N --actions N --queue sqlite|redis]`. It exits with 1 if a guarantee is broken.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { chaos } from './chaos.js';

const { values } = parseArgs({
  options: { seed: { type: 'string' }, actions: { type: 'string' }, queue: { type: 'string' } },
});
const [seed, actions] = [Number(values.seed ?? randomInt(1e6)), Number(values.actions ?? 1000)];
const queues = (['sqlite', 'redis'] as const).filter((each) => each === (values.queue ?? each));
if (queues.length === 0 || !(actions > 0 && seed >= 0))
  throw new Error('Give --seed N, --actions N, or --queue sqlite|redis.');

let isBroken = false;
for (const queue of queues) {
  console.log(`${actions} actions on ${queue}, seed ${seed}`);
  const result = await chaos({ actions, queue, seed });
  console.log(result);
  isBroken ||= result.breaches.length > 0;
}
process.exit(isBroken ? 1 : 0);
