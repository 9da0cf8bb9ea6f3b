import { parseCommand } from './grammar.js';

const parse = (text: string) =>
  parseCommand(text, {
    filterFor: (word) => (word === 'box2' ? { host: word } : undefined),
    isDirectory: (word) => word === 'api',
    isAgent: (word) => ['claude', 'codex'].includes(word),
    isPreset: (word) => word === 'review',
    isLastResort: false,
  });

it.each([
  ['list', { kind: 'list', filter: {} }],
  ['ＬＩＳＴ！', { kind: 'list', filter: {} }],
  ['/list sessions.', { kind: 'list', filter: {} }],
  ['list mine Waiting box2', { filter: { mine: true, status: 'waiting', host: 'box2' } }],
  [
    'list owner=ann project:api --agent claude',
    { filter: { owner: 'ann', project: 'api', agent: 'claude' } },
  ],
  ['列出 我的 空闲。', { filter: { mine: true, status: 'idle' } }],
  ['列出全部', { filter: { all: true } }],
  ['Use BOX2：Api。', { kind: 'use', session: 'box2:api' }],
  ['切到２', { kind: 'use', session: '2' }],
  ['use @fix login', { kind: 'use', session: '@fix login' }],
  ['status?', { kind: 'status' }],
  ['read 2', { kind: 'excerpt', session: '2' }],
  ['read @api last 5', { kind: 'read', session: '@api', last: 5 }],
  ['查看 最近3条', { kind: 'read', last: 3 }],
  ['read box2:ab message 120.0', { kind: 'excerpt', session: 'box2:ab', message: '120.0' }],
  ['？', { kind: 'help' }],
  ['ask @api Why did it fail?', { kind: 'ask', session: '@api', question: 'Why did it fail?' }],
  ['send —interrupt @api stop', { sessions: ['@api'], text: 'stop', interrupt: true }],
  ['send @api --force do --interrupt', { text: 'do --interrupt', force: true }],
  ['takeover box2:api force', { kind: 'takeover', session: 'box2:api', force: true }],
  ['接管', { kind: 'takeover', force: false }],
  ['run', { kind: 'run', prompt: undefined }],
  ['run Box2 api fix the build', { host: 'box2', directory: 'api', prompt: 'fix the build' }],
  ['run here api is slow', { kind: 'run', prompt: 'api is slow' }],
  [
    'run box2 "~/My App" --name "big fix" --model=opus Go',
    { directory: '~/My App', name: 'big fix', model: 'opus', prompt: 'Go' },
  ],
  ['rename @api Billing Fix', { kind: 'mark', session: '@api', name: 'Billing Fix' }],
  ['取消置顶 2', { kind: 'mark', session: '2', pinned: false }],
])('understands %j', (text, command) => {
  expect(parse(text)).toMatchObject(command);
});

it.each([
  ['send Run  the TESTS！\n  now', [], 'Run  the TESTS！\n  now'],
  ['SEND Box2：API ＡＢＣ', ['box2:api'], 'ＡＢＣ'],
  ['发送：你好。', [], '你好。'],
  ['发送@api 你好', ['@api'], '你好'],
  ['send @box1:a @box2:b go', ['@box1:a', '@box2:b'], 'go'],
  ['send @api @notes.txt read it', ['@api'], '@notes.txt read it'],
  ['send note: https://example.com', [], 'note: https://example.com'],
  ['send https://example.com/a', [], 'https://example.com/a'],
  ['send 2 tests fail', [], '2 tests fail'],
])('takes the text of %j as written', (message, sessions, text) => {
  expect(parse(message)).toEqual({ kind: 'send', sessions, text });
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
      action: { host: 'box2', directory: 'api', worktree: 'deps', prompt: 'Check them.' },
    },
  ],
  [
    'Tomorrow at 9 --tz Asia/Tokyo, run Review',
    { when: 'Tomorrow at 9', timeZone: 'Asia/Tokyo', action: { preset: 'review' } },
  ],
  [
    '2小时后，发送 @api --check test 进展如何？',
    { when: '2小时后', action: { sessions: ['@api'], check: 'test', text: '进展如何？' } },
  ],
])('reads the schedule %s', (text, expected) => {
  expect(parse(text)).toMatchObject({ kind: 'schedule', ...expected });
});

it.each([
  'Every weekday at 9, run the dependency check on box2',
  'when it is done, send it the next task',
  'fix the build',
])('leaves "%s" to the model', (text) => {
  expect(parse(text)).toBeUndefined();
});
