import { mkdirSync, writeFileSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { scratchFolder, TranscriptWriter } from '../../../../../test/rig/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { JsonlTranscript } from '../../shared/jsonl/jsonl-transcript.js';
import { sessionFieldsFrom, summarize, type Summary } from '../../shared/jsonl/summary.js';
import { statusOf } from './status.js';
import { subagentFile } from './subagent-files.js';
import { TaskLists } from './task-lists.js';
import { claudeFormat } from './transcript-format.js';

let writer: TranscriptWriter;
let followed: Summary | undefined;

beforeEach(() => {
  writer = new TranscriptWriter(scratchFolder(), '/w/api');
  followed = undefined;
});

/** Reading what was added since the last call must give what one read of the whole file gives. */
function summary(): Summary {
  followed = summarize(claudeFormat, writer.path, followed, { isLive: true });
  expect(followed).toEqual(summarize(claudeFormat, writer.path, undefined, { isLive: true }));
  return followed;
}

const session = (status: 'idle' | 'busy' | 'ended' = 'idle') =>
  sessionFieldsFrom(summary(), status);
const transcript = () => new JsonlTranscript(writer.path, claudeFormat);
const messages = () => transcript().page({ last: 500 }).messages;
const said = () => messages().map(({ role, text }) => `${role}: ${text}`);
const metadata = (record: object) => writer.raw(`${JSON.stringify(record)}\n`);

function write(path: string, content: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function result(id: string, toolUseResult: object): TranscriptWriter {
  const content = [{ type: 'tool_result', tool_use_id: id, content: 'ok' }];
  return writer.record({ type: 'user', message: { content }, toolUseResult });
}

describe('a title', () => {
  it("is the first prompt, then the agent's own, and a person's above both", () => {
    writer.prompt('<command-name>/clear</command-name>').prompt('count the otters');
    writer.fill(2_000_000).prompt('and again');
    expect(session()).toMatchObject({ title: 'count the otters', task: 'and again' });
    metadata({ type: 'ai-title', aiTitle: 'Otter census' });
    expect(session().title).toBe('Otter census');
    metadata({ type: 'custom-title', customTitle: 'Mine' });
    expect(session().title).toBe('Mine');
    metadata({ type: 'ai-title', aiTitle: 'Another census' });
    expect(session().title).toBe('Mine');
  });

  it("comes from a summary record, unless that is another session's", () => {
    metadata({ type: 'summary', summary: 'Beaver dams', leafUuid: randomUUID() });
    const { leaf } = writer.prompt('count the otters').reply('Nine.');
    expect(session().title).toBe('count the otters');
    metadata({ type: 'summary', summary: 'Otter census', leafUuid: leaf });
    metadata({ type: 'summary', summary: 'Heron nests', leafUuid: randomUUID() });
    expect(session().title).toBe('Otter census');
  });

  it('comes from a summary record at the start of a long transcript', () => {
    const uuid = randomUUID();
    metadata({ type: 'summary', summary: 'Otter census', leafUuid: uuid });
    writer.prompt('count the otters', { uuid }).fill(2_000_000);
    expect(session().title).toBe('Otter census');
  });

  it('is the heading of the plan that the session was started to carry out', () => {
    writer.prompt('Implement the following plan:\n\n# Plan: Tag the otters\n\n1. Catch one.');
    expect(session().title).toBe('Tag the otters');
  });
});

describe("a person's words", () => {
  const opened = '<ide_opened_file>The user opened a.ts</ide_opened_file>';

  it.each([
    [[opened, 'fix it'], 'user: fix it'],
    [['<ide_selection>lines 1 to 2:\n<b></ide_selection>\nfix it'], 'user: fix it'],
    [
      ['<system-reminder>a</system-reminder>\nfix it\n<system-reminder>b</system-reminder>'],
      'user: fix it',
    ],
    [['what is <system-reminder> for?'], 'user: what is <system-reminder> for?'],
    [['<div>why is this red?</div>'], 'user: <div>why is this red?</div>'],
    [
      [
        '<command-message>audit</command-message>\n<command-name>/audit</command-name>\n<command-args>the <b> ledger</command-args>',
      ],
      'user: /audit the <b> ledger',
    ],
    [
      [
        '<command-name>/model</command-name>\n  <command-message>model</command-message>\n  <command-args>opus</command-args>',
      ],
      'system: /model opus',
    ],
    [
      ['<local-command-stdout>\x1b[2mCompacted\x1b[22m</local-command-stdout>'],
      'system: Compacted',
    ],
    [
      ['<bash-stdout><p>hi</p></bash-stdout><bash-stderr>oh</bash-stderr>'],
      'system: <p>hi</p>\noh',
    ],
    [
      ['<teammate-message teammate_id="ada" summary="a > b">\nTests pass.\n</teammate-message>'],
      'system: @ada: Tests pass.',
    ],
    [['Stop hook feedback:\nRun the linter.'], 'system: Stop hook feedback:\nRun the linter.'],
    [[opened], undefined],
    [['<local-command-stdout></local-command-stdout>'], undefined],
  ])('are told apart in %j', (texts, shown) => {
    const content = texts.map((text) => ({ type: 'text', text }));
    writer.prompt('hello').record({ type: 'user', message: { content } });
    expect(said().slice(1)).toEqual(shown ? [shown] : []);
    expect(session().task).toBe(shown?.startsWith('user') ? shown.slice(6) : 'hello');
  });

  it('count as delivered even if they look like markup', () => {
    const mark = (writer.prompt('hello'), transcript().mark());
    writer.prompt(`${opened} fix it`);
    expect(transcript().promptsSince(mark)).toEqual([`${opened} fix it`, 'fix it']);
  });
});

describe('a reply', () => {
  it('is shown only with the prompt that it answers', () => {
    writer.prompt('run the tests').reply('<thinking>Hm.</thinking>\nAll green.');
    expect(session().reply).toBe('All green.');
    writer.prompt('<bash-input>ls</bash-input>');
    expect(session().reply).toBe('All green.');
    writer.reply('That lists two files.');
    expect(session().reply).toBe('All green.');
    writer.prompt('deploy it');
    expect(session()).toMatchObject({ task: 'deploy it', reply: undefined, replyId: undefined });
  });
});

describe('a problem', () => {
  const timestamp = '2030-03-04T10:00:30Z';
  const limited = (until: string) => ({ kind: 'limited', until: Date.parse(until) });

  it.each([
    ['API Error: 529 Overloaded', { error: 'server_error' }, { kind: 'failed' }],
    ['API Error: 400 No quota field', { apiErrorStatus: 400 }, { kind: 'failed' }],
    ['Not logged in', { error: 'authentication_failed' }, { kind: 'signed-out' }],
    ['Invalid API key · Please run /login', {}, { kind: 'signed-out' }],
    [
      'Limit',
      { error: 'rate_limit', quotaLimits: { resetsAt: 1e9 } },
      limited('2001-09-09T01:46:40Z'),
    ],
    ['Claude AI usage limit reached|1000000000', {}, limited('2001-09-09T01:46:40Z')],
    [
      "You've hit your session limit · resets 12:05am (Asia/Shanghai)",
      {},
      limited('2030-03-04T16:05Z'),
    ],
    ["You've hit your limit · resets Mar 9 at 6pm (UTC)", {}, limited('2030-03-09T18:00Z')],
    ["You've hit your limit · resets 6pm (No/Where)", {}, { kind: 'limited' }],
  ])('is read from "%s", and lasts until the session goes on', (text, fields, problem) => {
    const message = { model: '<synthetic>', content: text };
    writer.prompt('deploy it');
    writer.record({ type: 'assistant', isApiErrorMessage: true, message, timestamp, ...fields });
    summary();
    writer.prompt('<command-name>/exit</command-name>');
    expect(session().problem).toEqual({ ...problem, text });
    expect(session().failed).toBe(true);
    writer.prompt('again');
    expect(session()).toMatchObject({ problem: undefined, failed: undefined });
  });

  it('is a hook that kept the prompt from the model', () => {
    const text = 'Operation stopped by hook: Commit first.';
    const stopped = { task: 'deploy it', problem: { kind: 'failed', text } };
    writer.prompt('deploy it').prompt(text);
    expect(session()).toMatchObject(stopped);
    // Newer versions write it once for the model and once for the person.
    writer.prompt('deploy it').prompt(text, { isMeta: true });
    writer.record({ type: 'system', subtype: 'informational', content: text });
    expect(session()).toMatchObject(stopped);
  });

  it('is a retry only while the turn goes on', () => {
    const error = { status: 429, error: { error: { message: 'Slow down' } } };
    writer.prompt('go');
    writer.record({ type: 'system', subtype: 'api_error', error, retryInMs: 500.2, timestamp });
    const until = Date.parse(timestamp) + 500;
    expect(session('busy').problem).toEqual({ kind: 'retrying', text: '429 Slow down', until });
    expect(session('idle').problem).toBeUndefined();
  });

  it('is a denial that ended the turn, but not an interrupt or the answer to a plan', () => {
    const note = '[Request interrupted by user for tool use]';
    writer.prompt('deploy it').call('a', 'Bash', { command: 'ship' });
    writer.result('a', 'The user said no. Wait for them.').prompt(note);
    expect(session().problem).toEqual({ kind: 'failed', text: 'The user said no. (Bash: ship)' });
    writer
      .prompt('plan it')
      .call('p', 'ExitPlanMode', { plan: 'Go' })
      .result('p', 'No.')
      .prompt(note);
    expect(session().problem).toBeUndefined();
    writer.prompt('wait').call('w', 'Bash', {}).result('w', `Exit code 137\n${note}`).prompt(note);
    expect(session().problem).toBeUndefined();
    writer.prompt('go').call('b', 'Bash', {}).result('b', 'Stopped.');
    writer.prompt(note, { interruptedMessageId: 'msg_1' });
    expect(session().problem).toBeUndefined();
    expect(messages().at(-1)!.interrupted).toBe(true);
  });
});

describe('background work', () => {
  const notification =
    '<task-notification>\n<task-id>a1</task-id>\n<summary>Agent "count" finished</summary>\n<result>Nine</result>\n</task-notification>';
  /** A time in the registry is given as how long ago it was. */
  const status = (said: string, ago = 0) =>
    statusOf({ sessionId: 's', cwd: '/', status: said, updatedAt: Date.now() - ago }, summary());

  it('keeps a session busy until the answer is in the transcript', () => {
    writer.prompt('count the otters').call('t', 'Agent', {});
    result('t', { isAsync: true, agentId: 'a1' }).reply('Started.');
    const { turn, cutOff } = session('ended');
    expect([status('idle'), cutOff]).toEqual(['busy', true]);
    writer.prompt(notification);
    expect(status('idle')).toBe('busy');
    writer.reply('There are nine.');
    expect(status('idle')).toBe('idle');
    expect(session('ended')).toMatchObject({ turn, reply: 'There are nine.', cutOff: undefined });
    expect(said().at(-2)).toBe('system: Agent "count" finished\n\nNine');
  });

  it('is not waited for long if it never ends, and not at all once it is stopped', () => {
    writer.prompt('serve it').call('t', 'Bash', {});
    result('t', { backgroundTaskId: 'b1' }).reply('It is up.');
    expect([status('shell', 60_000), status('idle', 60_000)]).toEqual(['idle', 'idle']);
    expect(session('ended').cutOff).toBeUndefined();
    result('u', { task_id: 'b1' }).reply('It is down.');
    expect(status('idle')).toBe('idle');
  });
});

describe('calls', () => {
  const todos = (...statuses: string[]) => ({
    todos: statuses.map((status, at) => ({ content: `Step ${at}`, status })),
  });

  it('give a live session its todos, until a later turn finds them all done', () => {
    writer.prompt('go').call('a', 'TodoWrite', todos('completed', 'in_progress', 'pending'));
    const list = ['done', 'active', 'pending'].map((status, at) => ({
      text: `Step ${at}`,
      status,
    }));
    expect(messages().at(-1)).toMatchObject({
      text: 'TodoWrite: 1/3\n☑ Step 0\n▶ Step 1\n☐ Step 2',
      call: { kind: 'todos', todos: list },
    });
    writer.fill(100_000);
    expect([session().todos, session('ended').todos]).toEqual([list, undefined]);
    writer.call('b', 'TodoWrite', todos('completed'));
    expect(session().todos).toHaveLength(1);
    writer.prompt('something else');
    expect(session().todos).toBeUndefined();
  });

  it("are searched for an earlier turn's todos only once the session is live", async () => {
    writer.prompt('go').call('a', 'TodoWrite', todos('pending')).fill(100_000);
    const layout = { folder: dirname(writer.path), depth: 0, name: /^(.+)\.jsonl$/ };
    const store = new JsonlStore(layout, claudeFormat, { changed: () => {}, failed: () => {} });
    const id = basename(writer.path, '.jsonl');
    store.check();
    await store.caughtUp();
    const ended = store.get(id)!.summary;
    store.check([id]);
    const live = store.get(id)!.summary;
    store.stop();
    expect([ended.todos, live.todos]).toEqual([undefined, [{ text: 'Step 0', status: 'pending' }]]);
  });

  it('have their tasks read from files, in order', () => {
    const folder = scratchFolder();
    write(join(folder, 's/10.json'), '{"subject":"Ship","status":"pending"}');
    write(join(folder, 's/9.json'), '{"subject":"Build","description":"All","status":"completed"}');
    write(join(folder, 's/11.json'), '{"subj');
    expect(new TaskLists(folder).of('s', '1')).toEqual([
      { text: 'Build', status: 'done' },
      { text: 'Ship', status: 'pending' },
    ]);
  });

  it.each([
    ['ExitPlanMode', { plan: '# Plan\n\n1. Go' }, 'ExitPlanMode: # Plan\n\n1. Go'],
    ['TaskCreate', { subject: 'Ship', description: 'All of it' }, 'TaskCreate: Ship'],
    ['TaskUpdate', { taskId: '2', status: 'in_progress' }, 'TaskUpdate: #2 in progress'],
    ['AskUserQuestion', { questions: [{ question: 'Which?' }] }, 'AskUserQuestion: Which?'],
    [
      'MultiEdit',
      { file_path: '/a', edits: [{ old_string: 'x', new_string: 'y' }] },
      'MultiEdit: /a\n-x\n+y',
    ],
    ['TaskList', {}, 'TaskList'],
  ])('read as words: %s', (name, input, text) => {
    writer.call('a', name, input);
    writer.result(
      'a',
      '<tool_use_error>No.</tool_use_error>\n<system-reminder>Hm.</system-reminder>',
    );
    expect(said()).toEqual([`tool: ${text}`, 'tool: No.']);
  });

  it("lead to a subagent's transcript that only its parent names", () => {
    const nested = write(writer.path.replace('.jsonl', '/subagents/agent-a1.jsonl'), '{}\n');
    const beside = write(join(dirname(writer.path), 'agent-a2.jsonl'), '{}\n');
    writer.call('one', 'Task', {}).call('two', 'Task', {}).call('three', 'Task', {});
    result('one', { agentId: 'a1' });
    writer.record({ type: 'progress', parentToolUseID: 'two', data: { agentId: 'a2' } });
    result('three', { agentId: 'x/../agent-a2' });
    expect(['one', 'two', 'three'].map((call) => subagentFile(writer.path, call))).toEqual([
      nested,
      beside,
      undefined,
    ]);
  });
});
