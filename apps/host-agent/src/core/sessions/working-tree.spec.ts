import { linkSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { adapters } from '#agents';
import { isOrdinaryFile } from './working-tree.js';

const root = mkdtempSync(join(tmpdir(), 'tree-'));
const cwd = join(root, 'api');
const bounds = { cwd, adapters, isExcluded: (path: string) => path.includes('/private/') };

beforeAll(() => {
  for (const folder of ['api/src', 'api/.git', 'api/store/objects', 'api/tools', 'api-2'])
    mkdirSync(join(root, folder), { recursive: true });
  for (const file of ['api/src/a.ts', 'api/store/HEAD', 'api-2/b'])
    writeFileSync(join(root, file), '');
  const links = {
    inside: 'src',
    out: '../api-2',
    history: '.git',
    dangling: '../api-2/new',
    chain: 'dangling',
    '.claude': 'tools',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  linkSync(join(root, 'api-2/b'), join(cwd, 'hard'));
});
afterAll(() => rmSync(root, { recursive: true }));

it.each(['src/a.ts', 'new/folder/b.ts', 'inside/a.ts'])('takes %s for an ordinary file', (path) => {
  expect(isOrdinaryFile(`${cwd}/${path}`, bounds)).toBe(true);
});

it.each([
  '../api-2/b',
  'out/b',
  'out/new/c',
  'out/../src/a.ts',
  'dangling',
  'chain',
  'hard',
  'src',
  '.git/config',
  '.GIT/hooks/pre-commit',
  'src/.git',
  'history/config',
  'store/config',
  'bare/HEAD',
  '.claude/settings.json',
  'tools/settings.json',
  '.mcp.json',
  'opencode.json',
  'opencode.jsonc',
  'CLAUDE.md',
  'CLAUDE.local.md',
  'AGENTS.override.md',
  'GEMINI.md',
  'src/agents.md',
  'server.pem',
  'private/a',
])('leaves %s to the person', (path) => {
  expect(isOrdinaryFile(`${cwd}/${path}`, bounds)).toBe(false);
});

it('takes no relative path, and no home or hidden folder for a working tree', () => {
  expect(isOrdinaryFile('src/a.ts', bounds)).toBe(false);
  for (const folder of [homedir(), '/', join(cwd, '.git')])
    expect(isOrdinaryFile(join(folder, 'a'), { ...bounds, cwd: folder })).toBe(false);
});
