import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Account } from '../rig/index.js';

const CLAUDE = '.claude/settings.json';
const GEMINI = '.gemini/settings.json';
const TEXT = '{\n  "env": { "NAME": "José" }\n}\n';

function account(): Account {
  const made = new Account('settings');
  made.write('bin/opencode', '#!/bin/sh\n', 0o755);
  return made;
}

describe.each([
  [CLAUDE, ['hooks', 'install'], ['hooks', 'remove']],
  ['.config/opencode/opencode.json', ['mcp', 'install', 'opencode'], ['mcp', 'remove', 'opencode']],
])('%s', (file, install, remove) => {
  it('keeps a Latin-1 byte, whether it came before or after the entry', async () => {
    const user = account();
    const path = user.write(file, Buffer.from(TEXT, 'latin1'));
    expect((await user.run(install)).stderr).toMatch(/not UTF-8 at line 2,.* save /);
    expect(readFileSync(path, 'latin1')).toBe(TEXT);

    user.write(file, TEXT);
    await user.ok(...install);
    const saved = Buffer.from(readFileSync(path, 'utf8'), 'latin1');
    user.write(file, saved);
    expect((await user.run(remove)).stderr).toMatch(/not UTF-8 at line 2,.* save /);
    expect(readFileSync(path)).toEqual(saved);
  });

  it('is refused, with the cause, when it is huge or nested without end', async () => {
    const user = account();
    const path = user.write(file, '{"a":'.repeat(20_000));
    expect((await user.run(install)).stderr).toMatch(/does not parse/);
    truncateSync(path, 2 ** 31);
    expect((await user.run(install)).stderr).toMatch(/16 MB/);
  });

  it('stays a link, and keeps its mode', async () => {
    const user = account();
    const real = user.write('dotfiles/real.json', TEXT);
    chmodSync(real, 0o640);
    user.write(join(file, '../other'), '');
    symlinkSync(real, join(user.home, file));
    await user.ok(...install);
    await user.ok(...remove);
    expect(lstatSync(join(user.home, file)).isSymbolicLink()).toBe(true);
    expect(statSync(real).mode & 0o777).toBe(0o640);
    expect(readFileSync(real, 'utf8')).toContain('José');
  });
});

it("gives the other agents their hook when one's file cannot be edited", async () => {
  const user = account();
  user.write(CLAUDE, Buffer.from(TEXT, 'latin1'));
  const path = user.write(GEMINI, TEXT);
  expect(await user.run(['hooks', 'install'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(path),
    stderr: expect.stringMatching(/claude: .*not UTF-8/),
  });
  expect(readFileSync(path, 'utf8')).toContain('SessionStart');
});
