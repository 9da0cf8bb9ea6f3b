import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Session } from '#protocol';
import { Browser, TranscriptWriter, until, type RawClient, type Tab } from '../test/rig/index.js';
import { MB, type Fleet } from './fleet.js';
import { medianOf } from './measure.js';
import type { Result } from './report.js';

const RUNS = 9;
const EVENTS = 10_000;

/** Resolves at the first frame in which the expression holds, with the time since navigation. */
function frameWhen({ page }: Tab, expression: string): Promise<number> {
  return page.evaluate(`new Promise(function look(resolve) {
    requestAnimationFrame(() => (${expression}) ? resolve(performance.now()) : look(resolve));
  })`);
}

export async function readyMs(tab: Tab, path: string, selector: string): Promise<number> {
  await tab.page.goto(path, { waitUntil: 'commit' });
  return frameWhen(tab, `document.querySelector('${selector}')`);
}

/** A person who reaches only a host with this many recent sessions. */
async function personWith({ rig, seed }: Fleet, count: number): Promise<RawClient> {
  const name = `has-${count}`;
  const { api } = await rig.addPerson(name, 'operator', []);
  await rig.addBox(name, {
    owner: name,
    prepare(box) {
      for (let index = 0; index < count; index++) {
        new TranscriptWriter(box.claudeFolder, box.project(`project${index % 40}`))
          .prompt(`Task ${seed + index}: ${randomUUID()} needs a migration, and a test for it.`)
          .reply(`Finished ${randomUUID()}. `.repeat(4));
      }
    },
  });
  await until(async () => (await api.get<Session[]>('sessions')).length === count);
  return api;
}

async function* board(fleet: Fleet, browser: Browser): AsyncGenerator<Result> {
  const [few, many] = [await personWith(fleet, 20), await personWith(fleet, 2000)];
  const timeOf = async (api: RawClient): Promise<number> => {
    const tab = await browser.signedIn(api);
    return medianOf(RUNS, () => readyMs(tab, '/', 'a.session')).finally(() => browser.closeTabs());
  };
  const baseline = { name: '20 sessions', value: await timeOf(few) };
  yield {
    what: 'console: board of 2,000 sessions',
    unit: 'ms',
    value: await timeOf(many),
    baseline,
    target: 2,
  };

  const tab = await browser.signedIn(few);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send('Network.enable');
  await devtools.send('Network.clearBrowserCache');
  let bytes = 0;
  devtools.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));
  await tab.page.goto('/', { waitUntil: 'networkidle' });
  yield {
    what: 'console: first view, as sent',
    unit: 'KB',
    value: bytes / 1000,
    baseline: { name: 'the budget', value: 250 },
    target: 1,
  };
}

async function* opening({ rig, box, sessions, seed }: Fleet, tab: Tab): AsyncGenerator<Result> {
  const large = await box.standIn('large');
  large.transcript.fill(150 * MB, seed).reply('The end.');
  await rig.session(large.id, { reply: 'The end.' });
  const timeOf = (id: string): Promise<number> =>
    medianOf(RUNS, () => readyMs(tab, `/s/${id}`, '[data-message]'));
  const baseline = { name: '1 MB', value: await timeOf(sessions[1]!.id) };
  yield {
    what: 'console: open a 150 MB session',
    unit: 'ms',
    value: await timeOf(large.id),
    baseline,
    target: 2,
  };
  await large.process.stop();
}

async function* memory({ sessions }: Fleet, tab: Tab): AsyncGenerator<Result> {
  const { id, transcript } = sessions[2]!;
  await readyMs(tab, `/s/${id}`, '[data-message]');
  const devtools = await tab.page.context().newCDPSession(tab.page);
  let sent = 0;
  const heapMbAfter = async (count: number): Promise<number> => {
    while (sent < count) {
      for (let burst = 0; burst < 20; burst++) {
        transcript.reply(`Step **${++sent}** is done.`);
        await delay(2);
      }
      await frameWhen(
        tab,
        `document.querySelector('[data-message]:last-child strong')?.textContent === '${sent}'`,
      );
    }
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + embedderHeapUsedSize) / MB;
  };
  const baseline = { name: 'after 1,000', value: await heapMbAfter(1000) };
  yield {
    what: 'console: memory after 10,000 more live messages',
    unit: 'MB',
    value: await heapMbAfter(1000 + EVENTS),
    baseline,
    target: 1.2,
  };
}

export async function* browsing(fleet: Fleet): AsyncGenerator<Result> {
  const browser = await Browser.start(fleet.rig.account('browser'));
  try {
    const tab = await browser.signedIn(fleet.rig.api);
    yield* opening(fleet, tab);
    yield* memory(fleet, tab);
    await browser.closeTabs();
    yield* board(fleet, browser);
  } finally {
    await browser.close();
  }
}
