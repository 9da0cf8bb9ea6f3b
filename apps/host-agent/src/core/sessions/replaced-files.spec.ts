import { mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withReplacedFiles } from './replaced-files.js';

const cwd = mkdtempSync(join(tmpdir(), 'replaced-'));

function request(before: string | Buffer | undefined, { path = 'a.txt', detail = 'NEW' } = {}) {
  if (before !== undefined) writeFileSync(join(cwd, path), before);
  return withReplacedFiles(
    {
      request: { id: '1', kind: 'permission', detail },
      writes: [{ path, content: 'kept\n$& new\n', shown: 'NEW' }],
      readyAt: 0,
      verdict: () => undefined,
    },
    cwd,
    (file) => file.endsWith('private.txt'),
  );
}

it('leaves a new file as it is shown', () => {
  expect(request(undefined, { path: 'new.txt' })).toEqual({
    id: '1',
    kind: 'permission',
    detail: 'NEW',
  });
});

it('shows what an existing file would lose, as the file is now', () => {
  expect(request('kept\nold\n')).toMatchObject({
    detail: 'a.txt\n@@ -1,2 +1,2 @@\n kept\n-old\n+$& new',
    replaces: [{ path: 'a.txt', isShown: true }],
  });
  expect(request('kept\nolder\n', { detail: 'Its own words' }).detail).toMatch(
    /^Its own words\n\na.txt\n[^]*-older/,
  );
  expect(request('line\n'.repeat(2000)).detail.match(/^-line$/gm)).toHaveLength(2000);
});

it.each([
  ['excluded', 'private.txt', 'secret'],
  ['there to hold secrets', '.env.local', 'STRIPE=9f8e7d6c'],
  ['not text', 'a.bin', Buffer.from([0xff, 0, 1])],
  ['too large', 'a.log', 'x'.repeat(200_000)],
])('only names a file that is %s', (_, path, before) => {
  expect(request(before, { path })).toMatchObject({
    detail: 'NEW',
    replaces: [{ path, isShown: false }],
  });
});

it('only names a link to a file of secrets', () => {
  writeFileSync(join(cwd, '.env'), 'STRIPE=9f8e7d6c');
  symlinkSync('.env', join(cwd, 'settings'));
  expect(request(undefined, { path: 'settings' }).detail).toBe('NEW');
});
