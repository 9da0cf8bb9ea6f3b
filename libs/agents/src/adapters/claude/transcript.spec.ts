import { renameSync, truncateSync, writeFileSync } from 'node:fs';
import { scratchFolder, TranscriptWriter } from '../../../../../test/rig/index.js';
import { JsonlTranscript } from '../../shared/jsonl/jsonl-transcript.js';
import { summarize } from '../../shared/jsonl/summary.js';
import { claudeFormat } from './transcript-format.js';

let writer: TranscriptWriter;
let transcript: JsonlTranscript<object>;

beforeEach(() => {
  writer = new TranscriptWriter(scratchFolder(), '/w/api');
  transcript = new JsonlTranscript(writer.path, claudeFormat);
});

const said = (query = {}) =>
  transcript.page({ last: 500, ...query }).messages.map(({ role, text }) => `${role}: ${text}`);

describe('damaged files', () => {
  it('shows a line once that was written twice', () => {
    const repeated = writer.prompt('one').line({ type: 'assistant', message: { content: 'two' } });
    writer.raw(repeated).raw(repeated.replace('\n', '\r\n'));
    expect(said()).toEqual(['user: one', 'assistant: two']);
  });

  it('has a follower replace its copy when the line that it last read is written again', () => {
    const repeated = writer.prompt('one').line({ type: 'assistant', message: { content: 'two' } });
    writer.raw(repeated);
    const { cursor } = transcript.page({ last: 10 });
    writer.raw(repeated);
    expect(transcript.page({ last: 10, after: cursor })).toMatchObject({
      continues: false,
      messages: [{ text: 'one' }, { text: 'two' }],
    });
  });

  it('shows a half-written line once it is complete', () => {
    const line = writer.prompt('one').line({ type: 'assistant', message: { content: '你好' } });
    writer.raw(line.slice(0, 40));
    const { cursor } = transcript.page({ last: 10 });
    expect(said()).toEqual(['user: one']);
    writer.raw(line.slice(40));
    expect(said({ after: cursor })).toEqual(['assistant: 你好']);
  });

  it('starts again when the file is truncated, or replaced by a longer one', () => {
    writer.prompt('old').reply('old reply');
    const before = summarize(claudeFormat, writer.path);
    const other = new TranscriptWriter(scratchFolder(), '/w/api').prompt('new'.repeat(900));
    renameSync(other.path, writer.path);
    expect(transcript.page({ last: 10, after: before.cursor }).continues).toBe(false);
    expect(summarize(claudeFormat, writer.path, before).reply).toBeUndefined();
    truncateSync(writer.path);
    expect(transcript.page({ last: 10, after: before.cursor })).toMatchObject({
      messages: [],
      continues: false,
    });
  });

  it('marks a line over 32 MB as too large and reads the rest', () => {
    writer
      .prompt('before')
      .result('t', 'x'.repeat(33 * 1024 * 1024))
      .reply('after');
    expect(said()).toEqual([
      'user: before',
      expect.stringMatching(/^system: .*too large/),
      'assistant: after',
    ]);
  });
});

describe('branches', () => {
  it('leaves out what a rewind abandoned, however the pages fall', () => {
    const fork = writer.prompt('first').reply('one').leaf;
    writer.prompt('wrong').reply('abandoned').prompt('also wrong').reply('abandoned too');
    const [before, { cursor }] = [
      summarize(claudeFormat, writer.path),
      transcript.page({ last: 1 }),
    ];
    writer.leaf = fork;
    writer.prompt('right');

    expect(said()).toEqual(['user: first', 'assistant: one', 'user: right']);
    expect(said({ before: transcript.page({ last: 1 }).messages[0]!.id })).toEqual([
      'user: first',
      'assistant: one',
    ]);
    expect(transcript.page({ last: 10, after: cursor }).continues).toBe(false);
    const { task, reply } = summarize(claudeFormat, writer.path, before);
    expect([task, reply]).toEqual(['right', undefined]);
  });
});

describe('an answer that was written before the first prompt', () => {
  const error = { type: 'assistant', isApiErrorMessage: true, error: 'authentication_failed' };

  it.each([
    ['reply', { type: 'assistant' }, { reply: 'Answer' }],
    ['error', error, { failed: true, problem: { kind: 'signed-out' } }],
  ])('is read as its %s, also by a follower', (_, fields, expected) => {
    const prompt = writer.line({ type: 'user', message: { content: 'first' } });
    const attachment = writer.line({ type: 'attachment', attachment: { text: 'x'.repeat(1e5) } });
    writer
      .raw('{"type":"permission-mode"}\n')
      .record({ ...fields, message: { content: 'Answer' } });
    const before = summarize(claudeFormat, writer.path);
    writer.raw(prompt + attachment);

    const summary = summarize(claudeFormat, writer.path, before);
    expect(summary).toMatchObject({ task: 'first', isWorking: false, ...expected });
    const turn = [{ text: 'first' }, { text: 'Answer' }];
    expect(transcript.page({ last: 10, from: summary.turn }).messages).toMatchObject(turn);
    expect(transcript.page({ last: 10, after: before.cursor })).toMatchObject({
      continues: false,
      messages: turn,
    });
    writer.prompt('second');
    expect(said({ after: summary.cursor })).toEqual(['user: second']);
  });

  it('is not taken for one in a file that continues another', () => {
    writer.leaf = 'elsewhere';
    writer.reply('earlier').leaf = null;
    writer.prompt('next');
    expect(said()).toEqual(['assistant: earlier', 'user: next']);
  });
});

describe('who said it', () => {
  it('shows a message taken in mid-turn, and counts a queued one as accepted', () => {
    const mark = (writer.prompt('go'), transcript.mark());
    writer.record({ type: 'queue-operation', operation: 'enqueue', content: 'also this' });
    expect(transcript.promptsSince(mark)).toEqual(['also this']);
    writer.record({
      type: 'attachment',
      attachment: { type: 'queued_command', prompt: 'also this' },
    });
    expect(said()).toEqual(['user: go', 'user: also this']);
  });
});

describe('pages', () => {
  it('cuts long tool output, says so, and gives it whole by id', () => {
    writer.result('t', '长'.repeat(90_000));
    const [message] = transcript.page({ last: 1 }).messages;
    expect([message!.text.length, message!.length]).toEqual([2000, 90_000]);
    expect(transcript.message(message!.id)!.text).toHaveLength(90_000);
    expect(['5.0', '99999999.0', '../x'].map((id) => transcript.message(id))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('walks back through a file without missing or repeating a message', () => {
    writer.fill(500_000, 7);
    const ids: string[] = [];
    for (let earlier = true; earlier;) {
      const page = transcript.page({ last: 7, before: ids[0] });
      ids.unshift(...page.messages.map(({ id }) => id));
      earlier = page.earlier;
    }
    expect(ids.length).toBeGreaterThan(50);
    expect(ids).toEqual(transcript.page({ last: 500 }).messages.map(({ id }) => id));
  });
});

describe('summaries', () => {
  it('is the same read step by step as read at once', () => {
    const steps = [
      () => writer.prompt('task'),
      () => writer.call('a', 'Bash', { command: 'npm test' }),
      () => writer.call('b', 'Grep', { pattern: 'x' }),
      () => writer.result('a', 'ok'),
      () => writer.record({ type: 'custom-title', customTitle: 'Mine' }),
      () => writer.reply('done'),
      () => writer.prompt('next', { cwd: '/w/api/sub' }),
    ];
    let summary;
    const open = steps.map((step) => {
      summary = summarize(claudeFormat, step().path, summary);
      expect(summary).toEqual(summarize(claudeFormat, writer.path));
      return summary.openCalls.map(({ id }) => id).join('');
    });
    expect(open).toEqual(['', 'a', 'ba', 'b', 'b', 'b', '']);
    expect(summary).toMatchObject({ cwd: '/w/api', movedTo: '/w/api/sub', title: 'Mine' });
  });

  it('finds no conversation in an empty file', () => {
    writeFileSync(writer.path, '');
    expect(summarize(claudeFormat, writer.path).spokeAt).toBeUndefined();
  });
});
