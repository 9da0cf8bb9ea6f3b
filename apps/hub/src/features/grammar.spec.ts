import 'reflect-metadata';
import { askSession } from '#features/consult';
import { proposeTakeover } from '#features/control';
import { markSession } from '#features/marks';
import { proposeRun } from '#features/run';
import { proposeSend } from '#features/send';
import { getSession, listSessions, useSession } from '#features/sessions';
import { readMessage, readMessages } from '#features/transcripts';
import { Grammar } from '../core/messenger/grammar.js';
import { FEATURES } from './index.js';

const grammar = new Grammar(FEATURES.flatMap(({ verbs = [] }) => verbs));

function parse(text: string, isLastResort = false) {
  const command = grammar.parse(text, {
    filterFor: (word) => (word === 'box2' ? { host: word } : undefined),
    isDirectory: (word) => word === 'api',
    isAgent: (word) => word === 'codex',
    isA: (kind, word) => ['preset review', 'session @web'].includes(`${kind} ${word}`),
    isLastResort,
  });
  return command && { intent: command.intent, ...command.input };
}

it.each([
  ['list', { intent: listSessions }],
  ['ＬＩＳＴ！', { intent: listSessions }],
  ['/list sessions.', { intent: listSessions }],
  ['list mine Waiting box2', { mine: true, status: 'waiting', host: 'box2' }],
  ['list owner=ann project:api --agent claude', { owner: 'ann', project: 'api', agent: 'claude' }],
  ['列出 我的 空闲。', { mine: true, status: 'idle' }],
  ['列出全部', { all: true }],
  ['Use BOX2：Api。', { intent: useSession, session: 'box2:api' }],
  ['切到２', { intent: useSession, session: '2' }],
  ['use @fix login', { intent: useSession, session: '@fix login' }],
  ['status?', { intent: getSession }],
  ['read 2', { intent: readMessage, session: '2' }],
  ['read @api last 5', { intent: readMessages, session: '@api', last: 5 }],
  ['查看 最近3条', { intent: readMessages, last: 3 }],
  ['read box2:ab message 120.0', { intent: readMessage, session: 'box2:ab', message: '120.0' }],
  ['？', { intent: undefined }],
  [
    'ask @api Why did it fail?',
    { intent: askSession, session: '@api', question: 'Why did it fail?' },
  ],
  ['send —interrupt @api stop', { session: '@api', text: 'stop', interrupt: true }],
  ['send @api --force do --interrupt', { text: 'do --interrupt', force: true }],
  ['takeover box2:api force', { intent: proposeTakeover, session: 'box2:api', force: true }],
  ['接管', { intent: proposeTakeover, force: false }],
  ['run', { intent: proposeRun, prompt: undefined }],
  ['run Box2 api fix the build', { host: 'box2', directory: 'api', prompt: 'fix the build' }],
  ['run codex box2 api', { agent: 'codex', host: 'box2', directory: 'api', prompt: undefined }],
  ['run box2 api -w x fix it --agent codex', { worktree: 'x', agent: 'codex', prompt: 'fix it' }],
  ['run api mend prettier --check src', { directory: 'api', prompt: 'mend prettier --check src' }],
  ['run here api is slow', { intent: proposeRun, prompt: 'api is slow' }],
  [
    'run box2 "~/My App" --name "big fix" --model=opus Go',
    { directory: '~/My App', name: 'big fix', model: 'opus', prompt: 'Go' },
  ],
  ['rename @api Billing Fix', { intent: markSession, session: '@api', name: 'Billing Fix' }],
  ['取消置顶 2', { intent: markSession, session: '2', pinned: false }],
])('understands %j', (text, command) => {
  expect(parse(text)).toMatchObject(command);
});

it.each([
  ['send Run  the TESTS！\n  now', [], 'Run  the TESTS！\n  now'],
  ['SEND Box2：API ＡＢＣ', ['box2:api'], 'ＡＢＣ'],
  ['发送：你好。', [], '你好。'],
  ['发送@api 你好', ['@api'], '你好'],
  ['send @box1:a @box2:b go', ['@box1:a', '@box2:b'], 'go'],
  ['send @api @web go', ['@api', '@web'], 'go'],
  ['send @api @notes.txt read it', ['@api'], '@notes.txt read it'],
  ['send note: https://example.com', [], 'note: https://example.com'],
  ['send https://example.com/a', [], 'https://example.com/a'],
  ['send 2 tests fail', [], '2 tests fail'],
])('takes the text of %j as written', (message, [session, ...also], text) => {
  expect(parse(message)).toEqual({ intent: proposeSend, session, also, text });
});

it.each([
  'list what failed on box2',
  'use the other one',
  'read me the last error',
  'more or less',
  'run the tests',
  'rename the config class',
  'exit early on errors',
  'stop the dev server',
  '问题出在哪里',
  '使用缓存优化一下',
  'sending it now',
  '发送失败的原因是什么',
  '查看一下进度',
  'yes',
  'constructor',
  '',
])('leaves %j alone', (text) => {
  expect(parse(text)).toBeUndefined();
});

it.each([
  [
    'schedule 0 9 * * 1-5, run box2 api --worktree deps Check them.',
    {
      when: '0 9 * * 1-5',
      host: 'box2',
      directory: 'api',
      worktree: 'deps',
      prompt: 'Check them.',
    },
  ],
  [
    'Tomorrow at 9 --tz Asia/Tokyo, run Review',
    { when: 'Tomorrow at 9', timeZone: 'Asia/Tokyo', preset: 'review' },
  ],
  [
    '2小时后，发送 @api --check test 进展如何？',
    { when: '2小时后', session: '@api', check: 'test', text: '进展如何？' },
  ],
])('reads the schedule %s', (text, expected) => {
  expect(parse(text)).toMatchObject(expected);
});

it.each([
  'Every weekday at 9, run the dependency check on box2',
  'when it is done, send it the next task',
  'fix the build',
])('leaves "%s" to the model', (text) => {
  expect(parse(text)).toBeUndefined();
});

it.each([
  ['aprove f9sh', 'approve f9sh'],
  ['lsit', 'list'],
  ['resume web', 'takeover web'],
  ['Intrupt @api', 'interrupt @api'],
])('takes %j to be near %j', (typed, meant) => {
  expect(grammar.respellings(typed)).toContain(meant);
});
