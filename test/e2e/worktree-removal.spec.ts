import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Proposal } from '#protocol';
import { Rig, type AcpClient, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let chat: AcpClient;
let root: string;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  root = box.project('api');
  box.write('work/api/.gitignore', 'data\n.env\n*.log\nnode_modules\ndist\nbuild\n__pycache__\n');
  box.write('work/api/src/local.ini', 'shared');
  for (const command of ['init -b main', 'add .', 'commit -m first'])
    box.git(root, ...command.split(' '));
  box.write('.agentmesh/host/worktrees.json', JSON.stringify([root]));
  await rig.addPerson('ann');
  chat = await rig.chat();
});
afterAll(() => rig.close());

function worktree(name: string, files: string[]) {
  box.git(root, 'worktree', 'add', '-b', name, `.worktrees/${name}`);
  for (const file of files) box.write(`work/api/.worktrees/${name}/${file}`, `my ${file}`);
  return join(root, '.worktrees', name);
}
const say = (text: string) => chat.from('ann', text);
const aside = (path: string) => join(root, '.worktrees/.set-aside', path);

it('names what git would not miss, sets it aside, and deletes only build output', async () => {
  const kept = ['.env', 'data/a.csv', 'src/运行 1.log', 'src/local.ini', 'build/lib/work.c'];
  const tree = worktree('one', [...kept, 'node_modules/a/a.js', 'dist/a.js', 'src/__pycache__/a']);
  for (const folder of ['data', 'build/lib'])
    for (const command of ['init', 'add .', 'commit -m unpushed'])
      box.git(join(tree, folder), ...command.split(' '));
  box.git(tree, 'update-index', '--skip-worktree', 'src/local.ini');

  const proposal = await say('worktrees prune');
  expect(proposal).toContain(
    `${aside('one/1')}: .env, build/, data/, src/local.ini, src/运行 1.log`,
  );
  expect(proposal).toMatch(/deleted: dist\/, node_modules\/, src\/__pycache__\//);
  expect(await say('yes')).toContain(aside('one/1'));
  expect([existsSync(tree), box.git(root, 'branch')]).toEqual([false, '* main']);
  for (const file of kept) expect(readFileSync(aside(`one/1/${file}`), 'utf8')).toBe(`my ${file}`);
  expect(box.git(aside('one/1/data'), 'log', '--format=%s')).toBe('unpushed');
  expect(readdirSync(aside('one/1')).sort()).toEqual(['.env', 'build', 'data', 'src']);
});

it('never writes over what an earlier worktree of that name left', async () => {
  worktree('one', ['.env']);
  await rig.admin.ok('worktrees', 'remove', 'one', '--yes');
  expect([readdirSync(aside('one')), readdirSync(aside('one/2'))]).toEqual([['1', '2'], ['.env']]);
});

it('does nothing if the files are no longer those that were shown', async () => {
  const logs = Array.from({ length: 40 }, (_, index) => `${index}.log`);
  const tree = worktree('two', logs);
  const { id } = await rig.api.call<Proposal>('POST', 'worktrees/prune');
  rmSync(join(tree, '9.log'));
  box.write('work/api/.worktrees/two/99.log', 'new');
  expect((await rig.admin.run(['confirm', id])).stderr).toMatch(/has changed since/);
  expect(existsSync(join(tree, '99.log'))).toBe(true);
  await rig.admin.ok('worktrees', 'prune', '--yes');
});

it('leaves a worktree that holds an excluded directory', async () => {
  const tree = worktree('three', ['node_modules/private/key']);
  const { id } = await rig.api.call<Proposal>('POST', 'worktrees/prune');
  await box.ok('config', 'set', 'host.exclude', '~/work/api/.worktrees/*/node_modules/private');
  expect((await rig.admin.run(['confirm', id])).stderr).toMatch(/holds an excluded directory/);
  expect(await say('worktrees prune')).toMatch(/No worktree can be removed/);
  expect(existsSync(join(tree, 'node_modules/private/key'))).toBe(true);
});

it('puts everything back if git will not remove the worktree', async () => {
  const tree = worktree('four', ['.env']);
  box.write('work/api/.git/worktrees/four/modules/library/HEAD', 'a submodule');
  expect((await rig.admin.run(['worktrees', 'prune', '--yes'])).stderr).toMatch(/submodules/);
  expect(readFileSync(join(tree, '.env'), 'utf8')).toBe('my .env');
});
