import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Findings } from '#features/search';
import type { Session } from '#protocol';
import { TranscriptWriter, until, type Box, type Teammate } from '../test/rig/index.js';
import { indexed, MB, type Fleet } from './fleet.js';
import { elapsedMs, medianMs, medianOf, memoryMb } from './measure.js';
import type { Result } from './report.js';

interface Corpus {
  readonly person: Teammate;
  readonly boxes: Box[];
  readonly writers: TranscriptWriter[];
  readonly parsing: Result['baseline'];
}

/** Hosts of a person of their own, with host-agents that have yet to see their transcripts. */
async function corpus(
  { rig }: Fleet,
  name: string,
  [hosts, sessions]: [number, number],
  write: (writer: TranscriptWriter, number: number) => void,
): Promise<Corpus> {
  const person = await rig.addPerson(name, 'operator', []);
  const [boxes, writers]: [Box[], TranscriptWriter[]] = [[], []];
  for (let host = 0; host < hosts; host++) {
    const box = await rig.addBox(`${name}${host}`, { owner: name });
    await box.agent.stop();
    boxes.push(box);
    for (let number = 0; number < sessions; number++) {
      writers.push(new TranscriptWriter(box.claudeFolder, box.project(`project${number % 8}`)));
      write(writers.at(-1)!, writers.length);
      await delay(0);
    }
  }
  let value = 0;
  for (const { path } of writers) {
    value += await elapsedMs(() => {
      for (const line of readFileSync(path, 'utf8').split('\n')) if (line) JSON.parse(line);
    });
    await delay(0);
  }
  return { person, boxes, writers, parsing: { name: 'parsing the files', value } };
}

async function* firstIndexing(
  { person, boxes, writers, parsing }: Corpus,
  what: string,
): AsyncGenerator<Result> {
  const read = (): Promise<unknown> =>
    person.api.get(`sessions/${boxes[0]!.name}:${writers[0]!.sessionId}/messages`, { last: 50 });
  const startedAt = performance.now();
  await Promise.all(boxes.map((box) => box.startAgent()));
  await until(async () => (await person.api.get<Session[]>('sessions')).length === writers.length);
  // Reads have a footprint of their own, so memory is taken on a host that gets none.
  const quiet = boxes[1]?.agent.pid;
  const before = quiet && memoryMb(quiet);
  const done = indexed(person.api).then(() => performance.now() - startedAt);
  await delay(500);
  const during = await medianMs(200, read);
  yield { what: `${what}: first indexing`, unit: 'ms', value: await done, baseline: parsing };

  const baseline = { name: 'afterwards', value: await medianMs(200, read) };
  yield { what: `${what}: a read while it indexes`, unit: 'ms', value: during, baseline };
  if (quiet && before)
    yield {
      what: `${what}: a host-agent once indexed`,
      unit: 'MB',
      value: memoryMb(quiet),
      baseline: { name: 'before', value: before },
      target: 1.1,
    };
  const megabytes = (paths: string[]): number =>
    paths.reduce((sum, path) => sum + statSync(path).size, 0) / MB;
  yield {
    what: `${what}: the indexes`,
    unit: 'MB',
    value: megabytes(
      boxes.flatMap(({ home }) =>
        ['', '-wal'].map((suffix) => join(home, `.agentmesh/host/index.db${suffix}`)),
      ),
    ),
    baseline: { name: 'the transcripts', value: megabytes(writers.map(({ path }) => path)) },
  };
}

async function* queries(
  { rig }: Fleet,
  { person, parsing }: Corpus,
  what: string,
  target?: number,
): AsyncGenerator<Result> {
  const { api, account, name } = person;
  const chat = await rig.chat();
  // The transcripts are made of twenty words, so each of those is in nearly every message.
  const ways: [string, () => Promise<unknown>, number?][] = [
    ['search for a rare word', () => api.get('search', { text: 'needle7' }), target],
    ['search for words in most messages', () => api.get('search', { text: 'retry cache' }), target],
    ['the same in Chinese', () => api.get('search', { text: '超时' }), target],
    ['search through the bridge', () => chat.from(name, 'search retry cache'), target],
    ['usage of all time', () => api.get('usage', { all: true }), target],
    ['usage through the bridge', () => chat.from(name, 'usage all'), target],
    ['digest through the bridge', () => chat.from(name, 'digest'), target],
    ['`agentmesh search`, the whole process', () => account.ok('search', 'needle7')],
    ['`agentmesh usage --all`, the whole process', () => account.ok('usage', '--all')],
  ];
  for (const [way, ask, most] of ways) {
    const value = await medianMs(15, ask);
    yield { what: `${what}: ${way}`, unit: 'ms', value, baseline: parsing, target: most };
  }
  await chat.bridge.stop();
}

export async function* knowing(fleet: Fleet): AsyncGenerator<Result> {
  const large = await corpus(fleet, 'large', [3, 100], (writer, number) =>
    writer.prompt(`needle${number}`).fill((1000 * MB) / 300, fleet.seed + number),
  );
  yield* firstIndexing(large, '1 GB on 3 hosts');
  yield* queries(fleet, large, '1 GB', 1 / 50);

  const { person, writers, boxes } = large;
  const value = await medianOf(20, () => {
    const text = randomUUID();
    return elapsedMs(() => {
      writers[0]!.reply(text);
      return until(async () => (await person.api.get<Findings>('search', { text })).hits[0]);
    });
  });
  const baseline = { name: 'the budget', value: 1000 };
  yield { what: '1 GB: append → found', unit: 'ms', value, baseline, target: 1 };
  await close(fleet, boxes);
}

/** Where the cost is in the number of files, and not in their size. */
export async function* manySessions(fleet: Fleet): AsyncGenerator<Result> {
  const many = await corpus(fleet, 'many', [1, 10_000], (writer, number) =>
    writer.prompt(`needle${number}: retry the cache`).reply('连接超时'),
  );
  yield* firstIndexing(many, '10,000 sessions');
  yield* queries(fleet, many, '10,000 sessions');
  await close(fleet, many.boxes);
}

export async function* comparing({ rig, box, sessions }: Fleet): AsyncGenerator<Result> {
  const options = { cwd: box.project('repository'), env: box.env };
  const sh = (script: string): unknown => execFileSync('sh', ['-ec', script], options);
  sh(`git init -q; seq 1 500000 | split -a 4 -l 100; git add .
    git -c user.name=Bench -c user.email=bench@example.com commit -qm first
    for file in xaa[ab]?; do echo more >> $file; echo new > $file.new; done`);
  const { id } = await rig.session((await box.standIn('repository')).id);
  yield {
    what: 'changes with diffs, 104 of 5,000 files',
    unit: 'ms',
    value: await medianMs(15, () => rig.api.get(`sessions/${id}/changes`, { diff: true })),
    baseline: {
      name: 'git status and diff',
      value: await medianMs(15, () => sh('git status -s; git diff HEAD')),
    },
  };

  const large = await box.standIn('exported');
  large.transcript.fill(30 * MB).reply('The end.');
  await rig.session(large.id, { reply: 'The end.' });
  const perMegabyte = async (session: string, megabytes: number): Promise<number> =>
    (await medianMs(3, () => rig.api.bytes(`sessions/${session}/export`))) / megabytes;
  yield {
    what: 'export of 30 MB, for each MB',
    unit: 'ms',
    value: await perMegabyte(large.id, 30),
    baseline: { name: '1 MB', value: await perMegabyte(sessions[0]!.id, 1) },
    target: 2,
  };
}

async function close({ rig }: Fleet, boxes: Box[]): Promise<void> {
  for (const box of boxes) {
    await box.close();
    await rig.api.call('DELETE', `hosts/${box.name}`);
  }
}
