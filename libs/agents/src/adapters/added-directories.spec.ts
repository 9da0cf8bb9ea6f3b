import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/rig/index.js';
import { geminiDirectories } from './gemini/directories.js';
import { qodercli } from './qodercli/qodercli.adapter.js';

const cwd = scratchFolder();
const transcriptPath = join(cwd, 'chat.jsonl');
const record = (...records: object[]) =>
  writeFileSync(transcriptPath, records.map((each) => `${JSON.stringify(each)}\n`).join(''));

it("finds Gemini CLI's other directories in its flags, its settings and its chat", () => {
  mkdirSync(join(cwd, '.gemini'));
  for (const [path, name] of [
    ['settings.json', '~/user'],
    ['.gemini/settings.json', '../project'],
  ] as const)
    writeFileSync(join(cwd, path), `// Mine\n{"context": {"includeDirectories": ["${name}"]}}`);
  const context = '- **Workspace Directories:**\n  - /first\n  - /my ide\n- **Directory Structure';
  record(
    { sessionId: 'a' },
    { type: 'user', content: [{ text: `<session_context>\n${context}` }] },
    { $set: { directories: ['/first', '/desk'] } },
    { type: 'gemini', toolCalls: [{ args: { directories: ['/not'] } }] },
  );
  const args = ['gemini', '--include-directories', 'a,b', 'c', '--include-directories=d', '-y'];
  expect(geminiDirectories(() => cwd)!({ args, cwd, transcriptPath }).join()).toBe(
    'a,b,c,d,~/user,../project,/first,/my ide,/first,/desk',
  );
});

it("finds Qoder CLI's in its flags and its transcript", () => {
  record({ type: 'workspace-directories', directories: ['/desk'] }, { type: 'user' });
  const args = ['qodercli', '--add-dir', 'a', '--add-dir', 'b', 'a prompt'];
  expect(qodercli({}).typing!.addedDirectories!({ args, cwd, transcriptPath })).toEqual([
    'a',
    'b',
    '/desk',
  ]);
});
