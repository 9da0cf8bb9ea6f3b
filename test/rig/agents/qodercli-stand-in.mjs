#!/usr/bin/env node
// Stands in for a signed-in qodercli 1.1.112: it draws the prompt and the permission dialog that the
// shipped code describes, keeps the same files, and asks the scripted model.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

if (process.argv.includes('--version')) {
  console.log('1.1.112');
  process.exit();
}

const [valued, bare] = [{ type: 'string' }, { type: 'boolean' }];
const { values: flags } = parseArgs({
  options: {
    'session-id': valued,
    resume: valued,
    name: valued,
    model: valued,
    tools: valued,
    settings: valued,
    'permission-mode': valued,
    'output-format': valued,
    print: bare,
    'fork-session': bare,
    'strict-mcp-config': bare,
    'no-session-persistence': bare,
  },
});

const root = join(process.env.QODER_CLI_HOME || homedir(), '.qoder');
const { url } = JSON.parse(readFileSync(join(root, 'stand-in.json'), 'utf8'));
const cwd = process.cwd();
const project = cwd.replace(/[^a-z\d]/gi, '-');
const transcriptOf = (id) => join(root, 'projects', project, `${id}.jsonl`);
const now = () => new Date().toISOString();
const run = `${now().replace(/[:.]/g, '-')}-${randomUUID().slice(0, 6)}-p${process.pid}`;
const firstId = flags['session-id'] ?? randomUUID();
const sessionId = flags.resume && !flags['fork-session'] ? flags.resume : firstId;
const tools = flags.tools === '' ? [] : [{ name: 'Bash' }];

if (flags['session-id'] && existsSync(transcriptOf(firstId)))
  throw new Error('That session ID is already in use.');
const records = flags.resume
  ? readFileSync(transcriptOf(flags.resume), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  : [];

function append(path, line) {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${line}\n`);
}

function log(id, type, data) {
  const fields = Object.entries(data).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  append(
    join(root, 'logs/runs', run, 'qodercli.log'),
    `${now()} INFO  [session=${id}] ${type} ${fields.join(' ')}`,
  );
  append(
    join(root, 'logs/sessions', project, id, 'segments', `${run}.jsonl`),
    JSON.stringify({ ts: now(), level: 'info', type, data }),
  );
}

function record(role, content) {
  const entry = {
    type: role,
    uuid: randomUUID(),
    timestamp: now(),
    message: { role, content },
    parentUuid: records.at(-1)?.uuid ?? null,
    isSidechain: false,
    cwd,
    sessionId,
  };
  records.push(entry);
  if (!flags['no-session-persistence']) append(transcriptOf(sessionId), JSON.stringify(entry));
}

async function askModel(signal) {
  const messages = records.map(({ message }) => message);
  const body = JSON.stringify({ model: flags.model ?? 'auto', tools, messages });
  const response = await fetch(`${url}/v1/messages`, { method: 'POST', body, signal });
  const events = [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) =>
    JSON.parse(data),
  );
  const block = events.find((event) => event.content_block).content_block;
  const streamed = events.map(({ delta }) => delta?.text ?? delta?.partial_json ?? '').join('');
  return block.type === 'text'
    ? { ...block, text: streamed }
    : { ...block, input: JSON.parse(streamed) };
}

/** Resolves with the last reply, or with nothing if a call was refused. */
async function takeTurn(prompt, isAllowed, signal) {
  record('user', prompt);
  for (;;) {
    const block = await askModel(signal);
    record('assistant', [block]);
    if (block.type === 'text') return block;
    const answer = (content, is_error) =>
      record('user', [{ type: 'tool_result', tool_use_id: block.id, content, is_error }]);
    if (tools.length === 0) {
      answer(`Tool "${block.name}" not found`, true);
    } else if (await isAllowed(block.input.command)) {
      answer(spawnSync('sh', ['-c', block.input.command], { encoding: 'utf8' }).stdout, false);
    } else {
      answer("The user doesn't want to proceed with this tool use.", true);
      record('user', '[Request interrupted by user for tool use]');
      return undefined;
    }
  }
}

/** Allows every call, so that only the flags keep a fork from writing. */
async function print() {
  const reply = await takeTurn(await readAll(process.stdin), () => true);
  const usage = { input_tokens: 100, output_tokens: 20 };
  for (const output of [
    { type: 'assistant', message: { role: 'assistant', content: [reply] } },
    { type: 'result', subtype: 'success', is_error: false, result: reply.text, usage },
  ])
    console.log(JSON.stringify(output));
}

let draft = '';
let turn;
let dialog;

/** Characters beyond Latin are counted as two cells, which at worst wraps early. */
function wrapped(text, width) {
  return text.split('\n').flatMap((line) => {
    const rows = [''];
    let cells = 0;
    for (const character of line) {
      const size = character > '\u2e7f' ? 2 : 1;
      if (cells + size > width) [rows[rows.length], cells] = ['', 0];
      rows[rows.length - 1] += character;
      cells += size;
    }
    return rows;
  });
}

function dialogRows(rule, columns) {
  const { command } = dialog;
  return [
    ' Permission Required',
    rule,
    ' Tool: Bash',
    ...wrapped(`Command: ${command}`, columns - 2).map((row) => ` ${row}`),
    '',
    ' Allow this command to run?',
    '',
    '  ❯ 1. Allow once',
    `    2. Always allow "${command.split(' ')[0]}" for future sessions`,
    '    3. Reject and type something',
    '    4. No',
  ];
}

function composerRows(rule, columns) {
  const hasReplied = records.at(-1)?.type === 'assistant';
  const placeholder = hasReplied ? 'run the tests' : '  Type your message or @path/to/file';
  const status = turn ? ' ⠋ Thinking... (esc to cancel, 1s)' : '';
  return [
    status.padEnd(columns - 17) + (draft ? '' : '? for shortcuts'),
    rule,
    ' Shift+Tab to accept edits',
    rule,
    ...wrapped(draft || placeholder, columns - 6)
      .slice(-10)
      .map((row, at) => `${at === 0 ? ' > ' : '   '}${row}`),
    rule,
    ` Auto Model · ${cwd}`.slice(0, columns),
  ];
}

function draw() {
  const { columns, rows } = process.stdout;
  const said = records.flatMap(({ type, message: { content } }) =>
    wrapped(content[0].text ?? (typeof content === 'string' ? content : ''), columns - 4).map(
      (row, at) => ` ${at > 0 ? ' ' : type === 'user' ? '>' : '▪'} ${row}`,
    ),
  );
  const lines = [
    ...said,
    '',
    ...(dialog ? dialogRows : composerRows)('─'.repeat(columns), columns),
  ];
  process.stdout.write(`\x1b[H\x1b[J${lines.slice(-rows).join('\r\n')}`);
}

async function submit() {
  const prompt = draft.trim();
  draft = '';
  if (/^(\/?exit|\/?quit)$/.test(prompt)) process.exit(0);
  if (!prompt || /^[!/?]/.test(prompt)) return;
  turn = new AbortController();
  const ask = (command) =>
    new Promise((decide) => {
      dialog = { command, decide };
      draw();
    });
  await takeTurn(prompt, ask, turn.signal).catch(() =>
    record('user', '[Request interrupted by user]'),
  );
  turn = undefined;
  draw();
}

function press(key) {
  if (dialog) {
    if (!['1', '2', '\r', '4', '\x1b'].includes(key)) return;
    dialog.decide(key !== '4' && key !== '\x1b');
    dialog = undefined;
  } else if (key === '\x1b') turn?.abort();
  else if (key === '\r' && !turn) void submit();
  else if (key >= ' ') draft += key;
}

function paste(text) {
  const lines = text.split(/\r\n?|\n/);
  if (dialog) return;
  if (lines.length > 5) draft += `[Pasted Text: ${lines.length} lines]`;
  else if (text.length > 500) draft += `[Pasted Text: ${text.length} chars]`;
  else draft += lines.join('\n');
}

function interact() {
  const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];
  let input = '';
  process.stdin.setRawMode(true).setEncoding('utf8');
  process.stdin.on('data', (chunk) => {
    input += chunk;
    while (input) {
      if (input.length > 1 && PASTE_START.startsWith(input.slice(0, PASTE_START.length))) {
        const end = input.indexOf(PASTE_END);
        if (end < 0) break;
        paste(input.slice(PASTE_START.length, end));
        input = input.slice(end + PASTE_END.length);
      } else {
        press(input[0]);
        input = input.slice(1);
      }
    }
    draw();
  });
  process.stdout.on('resize', draw).write('\x1b[?2004h');
  draw();
}

log(firstId, 'session.config.loaded', { project_root: cwd, interactive: !flags.print });
log(sessionId, 'session.phase.finished', {
  phase: 'transcript.writer.initialized',
  success: true,
  path: transcriptOf(sessionId),
  cwd,
});
if (flags.print) await print();
else interact();
