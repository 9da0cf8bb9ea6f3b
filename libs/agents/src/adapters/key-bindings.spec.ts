import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { adapterWith } from '../registry.js';
import { ENTER } from '../shared/typing/keys.js';

const CTRL_Q = '\x11';
const json = (value: unknown): string => JSON.stringify(value, null, 2);

/** Each file moves the submit key from Enter to Ctrl-Q. */
const FILES = {
  claude: [
    'keybindings.json',
    json({ bindings: [{ context: 'Chat', bindings: { enter: null, 'Ctrl+Q': 'chat:submit' } }] }),
  ],
  gemini: [
    '.gemini/keybindings.json',
    json([
      { command: '-input.submit', key: 'Enter' },
      { command: 'input.submit', key: 'Ctrl+Q' },
    ]),
  ],
  pi: ['keybindings.json', json({ 'tui.input.submit': 'Ctrl+Q' })],
  codex: ['config.toml', '[tui.keymap.composer]\nsubmit = "Ctrl-Q"'],
} as const;

const FORMS = {
  'CRLF line ends': (text: string) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text: string) => `\ufeff${text}`,
  'a comment': (text: string) => `// Mine.\n${text}`,
  'its end missing': (text: string) => text.slice(0, -1),
};

let folder: string;
beforeAll(() => void (folder = mkdtempSync(join(tmpdir(), 'keys-'))));
afterAll(() => rmSync(folder, { recursive: true }));

it.each<[keyof typeof FILES, (keyof typeof FORMS)[]]>([
  ['claude', ['CRLF line ends', 'a byte order mark']],
  ['gemini', ['CRLF line ends', 'a byte order mark', 'a comment']],
  ['pi', ['CRLF line ends']],
  ['codex', ['CRLF line ends', 'a byte order mark']],
])("follows %s's bindings only in the forms that it reads itself", (agent, accepted) => {
  const variables = ['CLAUDE_CONFIG_DIR', 'GEMINI_CLI_HOME', 'PI_CODING_AGENT_DIR', 'CODEX_HOME'];
  const env = Object.fromEntries(variables.map((each) => [each, folder]));
  const { typing } = adapterWith(agent, env)!;
  const [name, text] = FILES[agent];
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  for (const [form, save] of Object.entries(FORMS)) {
    writeFileSync(join(folder, name), save(text));
    const wanted = accepted.some((each) => each === form) ? CTRL_Q : ENTER;
    expect([form, typing!.keys(Date.now()).submit]).toEqual([form, wanted]);
  }
});
