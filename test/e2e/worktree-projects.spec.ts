import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExtensionInventory } from '#features/extensions';
import type { LocalWorktree } from '#features/worktrees';
import type { Proposal, Session } from '#protocol';
import { Rig, TranscriptWriter, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  box.write(
    '.gitconfig',
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n',
  );
  const roots = ['merging', 'alike', 'outer', 'partial'].map((name) => box.project(name));
  box.write('.agentmesh/host/worktrees.json', JSON.stringify(roots));
  sh(
    'library',
    'git init -q; echo old > a; echo .env > .gitignore; git add .; git commit -qm first',
  );
});
afterAll(() => rig.close());

const sh = (project: string, script: string) =>
  execFileSync('sh', ['-ec', script], { cwd: box.project(project), env: box.env, stdio: 'pipe' });
const whyKept = async (project: string) => {
  const { worktrees } = await rig.api.get<{ worktrees: LocalWorktree[] }>('worktrees');
  const own = worktrees.filter(({ path }) => path.startsWith(box.project(project)));
  return Object.fromEntries(own.map(({ name, kept }) => [name, kept?.key ?? 'removable']));
};
const statusOf = async (name: string) => (await rig.admin.json<Session>('status', name)).id;

it("gives a worktree's session its repository's project, and lets it answer to its branch", async () => {
  sh(
    'api',
    `git init -q; mkdir web; touch web/a; git add .; git commit -qm first
    git worktree add -q -b fix/Login ../elsewhere; git worktree add -q -b inner .claude/worktrees/inner`,
  );
  const [apart, beneath] = [
    await box.standIn('elsewhere'),
    await box.standIn('api/.claude/worktrees/inner/web'),
  ];
  const gone = new TranscriptWriter(box.claudeFolder, join(box.project('api'), '.worktrees/gone'));
  gone.prompt('hello').reply('hi');
  const place = { project: 'api', projectPath: box.project('api') };
  await rig.session(apart.id, { ...place, branch: 'fix/Login' });
  await rig.session(beneath.id, { project: 'web', branch: 'inner' });
  await rig.session(`box:${gone.sessionId}`, place);

  expect(await rig.admin.json<Session[]>('list', '--project', 'api')).toHaveLength(2);
  expect(await rig.admin.json<Session[]>('list', 'API')).toHaveLength(2);
  expect(await rig.admin.json('list', 'box', 'idle', 'api')).toMatchObject([{ id: apart.id }]);
  expect(await rig.admin.run(['list', 'apx'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot list by "apx"'),
  });
  for (const name of ['fix/login', 'box:fix/Login', 'elsewhere', 'api'])
    expect(await statusOf(name)).toBe(apart.id);
  await box.ok('workspaces', 'add', 'repository', box.project('api'));
  const run = await rig.api.call<Proposal>('POST', 'hosts/box/run', { directory: 'api' });
  expect(run.steps[0]!.action).toMatchObject({ cwd: box.project('api') });
  const { hosts } = await rig.api.get<ExtensionInventory>('extensions');
  expect(hosts[0]!.projects).toEqual([box.project('api'), box.project('api/web')]);
});

it('takes a squashed or rebased branch for merged, unless any of its work is missing', async () => {
  const names = ['squashed', 'rebased', 'indented', 'chmod', 'later', 'open'];
  sh(
    'merging',
    `git init -q; echo .worktrees > .gitignore; for name in ${names.join(' ')}; do seq 1 30 > $name; done
    git add .; git commit -qm first
    for name in ${names.join(' ')}; do
      git worktree add -q -b $name .worktrees/$name
      (cd .worktrees/$name; echo one >> $name; git commit -qam one; printf 'a\\0b' > "$name 二"; git add .; git commit -qm two)
      (echo top; seq 1 30) > $name; git commit -qam 'the same file, before'
    done
    git cherry-pick ..rebased
    for name in squashed indented chmod later; do git merge -q --squash $name; git commit -qm $name; done
    echo rewritten | tee squashed open > 'open 二'; git add .; git commit -qm 'the same files, after'
    (cd .worktrees/indented; (seq 1 30; echo '  one') > indented; git commit -qam indent)
    (cd .worktrees/chmod; chmod +x chmod; git commit -qam chmod)
    (cd .worktrees/later; echo two >> later; git commit -qam more)
    git switch -qc elsewhere main~13`,
  );
  const unmerged = 'worktree-unmerged';
  expect(await whyKept('merging')).toEqual({
    squashed: 'removable',
    rebased: 'removable',
    indented: unmerged,
    chmod: unmerged,
    later: unmerged,
    open: unmerged,
  });
  await rig.admin.ok('worktrees', 'remove', 'squashed', '--yes');
  expect(box.git(box.project('merging'), 'branch')).not.toContain('squashed');
});

it('goes by where an edit is, and by a submodule that git is told to ignore', async () => {
  sh(
    'alike',
    `git init -q; echo .worktrees > .gitignore; seq 1 9 > near; (seq 1 9; seq 1 9) > twice
    git submodule -q add ../library sub; git config -f .gitmodules submodule.sub.ignore all
    git add .; git commit -qm first
    for name in near twice bumped; do git worktree add -q -b $name .worktrees/$name; done
    (cd .worktrees/near; seq 1 9 | sed s/5/five/ > near; git commit -qam five)
    seq 1 9 | sed s/3/three/ > near; git commit -qam three; git merge -q --squash near; git commit -qm near
    (cd .worktrees/twice; (seq 1 9 | sed s/5/five/; seq 1 9) > twice; git commit -qam 'in the first')
    (seq 1 9; seq 1 9 | sed s/5/five/) > twice; git commit -qam 'in the second'
    (cd .worktrees/bumped; echo new > file; git add file; git commit -qm file)
    git merge -q --squash bumped; git commit -qm bumped; cd .worktrees/bumped
    git update-index --cacheinfo 160000,$(git rev-parse HEAD),sub; git commit -q --allow-empty -m bump`,
  );
  const unmerged = 'worktree-unmerged';
  expect(await whyKept('alike')).toEqual({ near: 'removable', twice: unmerged, bumped: unmerged });
});

it('removes a worktree that has submodules, once nothing in them would be lost', async () => {
  sh(
    'outer',
    `git init -q; git submodule -q add ../library libs/sub; git commit -qm first
    for name in clean edited committed stashed emptied; do
      git worktree add -q -b $name .worktrees/$name; git -C .worktrees/$name submodule -q update --init
      [ $name = clean ] || echo new > .worktrees/$name/libs/sub/a
    done
    cd .worktrees; echo mine > clean/libs/sub/.env; git -C stashed/libs/sub stash -q
    git -C emptied/libs/sub commit -qam work; git -C emptied submodule -q deinit -f libs/sub
    git -C committed/libs/sub commit -qam work; git -C committed commit -qam bump; git branch kept committed`,
  );
  const unpushed = 'worktree-submodule-unpushed';
  expect(await whyKept('outer')).toEqual({
    clean: 'removable',
    edited: 'worktree-dirty',
    committed: unpushed,
    stashed: unpushed,
    emptied: unpushed,
  });
  sh('outer/.worktrees/committed/libs/sub', 'git push -q origin HEAD:refs/heads/work');
  for (const name of ['clean', 'committed']) {
    await rig.admin.ok('worktrees', 'remove', name, '--yes');
    expect(existsSync(join(box.project('outer/.worktrees'), name))).toBe(false);
  }
  const aside = join(box.project('outer'), '.worktrees/.set-aside/clean/1/libs/sub/.env');
  expect(readFileSync(aside, 'utf8')).toBe('mine\n');
});

it('sets aside what was put in a submodule that is not checked out, which git does not see', async () => {
  sh(
    'outer',
    'git worktree add -q -b unseen .worktrees/unseen; echo mine > .worktrees/unseen/libs/sub/a',
  );
  await rig.admin.ok('worktrees', 'remove', 'unseen', '--yes');
  const aside = join(box.project('outer'), '.worktrees/.set-aside/unseen/1/libs/sub/a');
  expect(readFileSync(aside, 'utf8')).toBe('mine\n');
});

it("never has a partial clone of a submodule fetch while it looks for a worktree's commits", async () => {
  const fetched = join(box.home, 'fetched');
  sh(
    'partial',
    `git init -q; git submodule -q add ../library sub; git commit -qm first
    git worktree add -q -b ahead .worktrees/ahead; git -C .worktrees/ahead submodule -q update --init
    git -C .worktrees/ahead/sub commit -q --allow-empty -m work; git -C .worktrees/ahead commit -qam bump
    cd sub; git config remote.origin.promisor true; git config remote.origin.uploadpack 'touch ${fetched}; false'`,
  );
  expect(await whyKept('partial')).toEqual({ ahead: 'worktree-submodule-unpushed' });
  expect(existsSync(fetched)).toBe(false);
});

it("puts a submodule's worktree in its working tree, where its session has its project", async () => {
  sh('super', 'git init -q; git submodule -q add ../library sub; git commit -qm first');
  const sub = box.project('super/sub');
  await rig.session((await box.standIn('super/sub')).id, { project: 'sub' });
  // The command waits at the folder-trust dialog.
  rig.admin.start(['run', 'box', sub, 'SAY hello', '--worktree', 'try', '--yes']);
  const sessions = () => rig.api.get<Session[]>('sessions');
  const started = await until(async () =>
    (await sessions()).find(({ branch }) => branch === 'try'),
  );
  expect(started).toMatchObject({ cwd: join(sub, '.worktrees/try'), project: 'sub' });
  expect(await whyKept('super')).toEqual({ try: 'worktree-live' });
});
