import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Changes } from '#features/changes';
import { Rig, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  box.write(
    '.gitconfig',
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n',
  );
});
afterAll(() => rig.close());

const sh = (project: string, script: string) =>
  execFileSync('sh', ['-ec', script], { cwd: box.project(project), env: box.env, stdio: 'pipe' });
const sessionIn = async (project: string) =>
  (await rig.session((await box.standIn(project)).id)).id;
const changesOf = (id: string, query = {}) =>
  rig.api.get<Changes>(`sessions/${id}/changes`, { diff: true, ...query });
const byPath = ({ files }: Changes) => Object.fromEntries(files.map((file) => [file.path, file]));

it('shows every kind of change, and summarises what cannot be reviewed', async () => {
  sh(
    'api',
    `git init -q; seq 1 30 > moved; echo old | tee edited gone staged touched '订单 "a".ts' huge mode; echo '*.log' > .gitignore
    mkdir src; git add .; git commit -qm first; git switch -qc feature/retry
    git mv moved renamed; rm gone; echo new | tee edited staged '订单 "a".ts' debug.log; git add staged; chmod +x mode
    touch -d 2001-01-01 touched; printf 'one\\ntwo' > src/fresh; printf 'a\\0b' > image; seq 1 200000 > huge; cp huge dump; mkfifo pipe`,
  );
  symlinkSync(box.write('outside', 'private'), join(box.project('api'), 'link'));
  const id = await sessionIn('api/src');
  const changes = await changesOf(id);
  const edit = { status: 'modified', added: 1, removed: 1, diff: '@@ -1 +1 @@\n-old\n+new\n' };
  const expected = {
    edited: edit,
    staged: edit,
    '订单 "a".ts': edit,
    gone: { status: 'deleted', removed: 1 },
    renamed: { status: 'renamed', from: 'moved' },
    mode: { diff: 'old mode 100644\nnew mode 100755\n' },
    huge: { status: 'modified', summarised: 'large' },
    dump: { status: 'untracked', summarised: 'large', bytes: 1_288_895 },
    image: { summarised: 'binary' },
    link: { diff: expect.stringMatching(/\+\/.*outside$/) },
    'src/fresh': { status: 'untracked', added: 2, diff: '@@ -0,0 +1,2 @@\n+one\n+two' },
  };
  expect(byPath(changes)).toMatchObject(expected);
  expect(changes.files).toHaveLength(Object.keys(expected).length);

  expect(await rig.admin.ok('changes', id, '--file', 'edited')).toContain('-old\n+new');
  await expect(changesOf(id, { file: '../../outside' })).rejects.toThrow('not among the changed');
  await rig.addPerson('lead');
  expect(await (await rig.chat()).from('lead', `changes ${id}`)).toMatch(
    /Files changed: 11 \(\+200006 −5\) · on feature\/retry[^]*> deleted gone/,
  );
  await expect(
    (await rig.addPerson('guest', 'viewer', [])).api.get(`sessions/${id}/changes`),
  ).rejects.toThrow(/No session/);
});

it('runs nothing that a repository configures, and writes nothing in it', async () => {
  const ran = join(box.home, 'ran');
  const trap = box.write('trap', `#!/bin/sh\necho "$1" >> ${ran}\nexit 1\n`, 0o755);
  sh('inner', 'git init -q; echo a > a; git add .; git commit -qm first');
  sh(
    'hostile',
    `git init -q; echo old | tee a.clean a.process a.conv a.driver a.global same; git submodule -q add ../inner sub
    git add .; git commit -qm first; git update-index --split-index
    echo new | tee a.clean a.process a.conv a.driver a.global sub/a fresh.clean; touch -d 2001-01-01 same
    printf '*.clean filter=c\\n*.process filter=p\\n*.conv diff=t\\n*.global filter=g\\n' > .gitattributes
    echo '*.driver diff=d' > .git/info/attributes
    git config --global filter.g.clean '${trap} global'; git config -f .gitmodules submodule.sub.ignore none
    git config include.path included; git config -f .git/included filter.c.clean '${trap} clean'
    for pair in filter.p.process diff.t.textconv diff.d.command diff.external core.fsmonitor core.pager core.alternateRefsCommand; do git config $pair "${trap} $pair"; done
    git config diff.submodule diff; git -C sub config core.fsmonitor '${trap} submodule'
    printf '#!/bin/sh\\n${trap} hook' > .git/hooks/post-index-change; chmod +x .git/hooks/post-index-change`,
  );
  sh(
    'lazy',
    `git init -q; echo old > a; git add .; git commit -qm first; rm -f .git/objects/$(git rev-parse HEAD:a | sed 's|..|&/|'); echo new > a
    git config core.repositoryformatversion 1; git config extensions.partialClone origin; git config remote.origin.promisor true
    git config remote.origin.url ../inner; git config remote.origin.uploadpack '${trap} fetch'`,
  );
  const state = () =>
    ['hostile', 'lazy'].flatMap((project) =>
      (readdirSync(box.project(project), { recursive: true }) as string[]).map((name) => {
        const { mtimeMs, ctimeMs } = lstatSync(join(box.project(project), name));
        return `${name} ${mtimeMs} ${ctimeMs}`;
      }),
    );
  const before = state();

  const files = byPath(await changesOf(await sessionIn('hostile')));
  for (const name of ['clean', 'process', 'conv', 'driver', 'global'])
    expect(files[`a.${name}`]!.diff).toContain('-old\n+new');
  expect(files.same).toBeUndefined();
  await expect(changesOf(await sessionIn('lazy'))).rejects.toThrow('git could not read');
  expect(existsSync(ran)).toBe(false);
  expect(state()).toEqual(before);

  // The traps are real: git on its own falls into each.
  sh(
    'hostile',
    `exec 2>/dev/null; set +e; git diff --no-ext-diff a.conv; for path in a.* sub; do git diff $path; done; git -c filter.p.process= add fresh.clean; cd ../lazy; git diff; true`,
  );
  expect(new Set(sh('hostile', `cat ${ran}`).toString().trim().split('\n'))).toEqual(
    new Set(
      'clean global filter.p.process diff.t.textconv diff.d.command diff.external core.fsmonitor submodule hook fetch'.split(
        ' ',
      ),
    ),
  );
});

it('reads a linked worktree, a first commit to come, and a tree whose index is locked', async () => {
  sh(
    'main',
    'git init -q --object-format=sha256; echo old > a; git add .; git commit -qm first; git worktree add -q --detach ../linked; echo new > ../linked/a; touch .git/worktrees/linked/index.lock',
  );
  const linked = await changesOf(await sessionIn('linked'));
  expect([linked.branch, linked.files]).toMatchObject([undefined, [{ path: 'a', added: 1 }]]);

  sh('unborn', 'git init -q; echo a > a; git add a; seq 1 1005 | xargs touch');
  const unborn = await changesOf(await sessionIn('unborn'));
  expect(unborn).toMatchObject({ branch: 'main', unlisted: 6 });
  expect(unborn.files[0]).toMatchObject({ path: 'a', status: 'added' });
});

it('leaves out an excluded directory inside the tree', async () => {
  sh(
    'mixed',
    'git init -q; mkdir secret; seq 1 30 > secret/plan; echo a > secret/b; git add .; git commit -qm first; git mv secret/plan plan; echo b | tee secret/b secret/c',
  );
  const id = await sessionIn('mixed');
  box.write('.agentmesh/config.toml', `host.exclude = ["${box.project('mixed/secret')}"]`);
  expect(JSON.stringify(await changesOf(id))).not.toContain('secret');
  await expect(changesOf(id, { file: 'secret/c' })).rejects.toThrow('not among the changed');
});

it('says when there is no repository, or no directory', async () => {
  const id = await sessionIn('plain');
  await expect(changesOf(id)).rejects.toThrow('not in a git working tree');
  rmSync(box.project('plain'), { recursive: true });
  await expect(changesOf(id)).rejects.toThrow(/plain/);
});

it('never shows the home directory, nor one that a repository merely points at', async () => {
  sh('pointing', 'git init -q; git config core.worktree ../..');
  await expect(changesOf(await sessionIn('pointing'))).rejects.toThrow('not in a git working tree');
  sh('bare', 'git init -q ~');
  await expect(changesOf(await sessionIn('bare'))).rejects.toThrow('whole home directory');
});

it('shows edits inside submodules, at any depth, but none in one that is excluded', async () => {
  sh('leaf', 'git init -q; echo old > a; git add .; git commit -qm first');
  sh(
    'middle',
    'git init -q; echo old > a; git submodule -q add ../leaf; git add .; git commit -qm first',
  );
  sh(
    'top',
    `git init -q; git submodule -q add ../middle 'libs/订 单'; git submodule -q add ../leaf private
    git clone -q ../leaf plain; git submodule -q update --init --recursive; git add .; git commit -qm first
    cd 'libs/订 单'; git mv a b; echo new | tee leaf/a fresh ../../private/a ../../plain/a`,
  );
  await box.ok('config', 'set', 'host.exclude', '~/work/top/private');
  const id = await sessionIn('top');
  const edit = { status: 'modified', diff: '@@ -1 +1 @@\n-old\n+new\n' };
  expect((await changesOf(id)).files).toMatchObject([
    { path: 'libs/订 单/b', from: 'libs/订 单/a', status: 'renamed' },
    { path: 'libs/订 单/fresh', status: 'untracked' },
    { path: 'libs/订 单/leaf/a', ...edit },
    { path: 'plain/a', ...edit },
  ]);
  expect((await changesOf(id, { file: 'libs/订 单/leaf/a' })).files).toMatchObject([edit]);
  await expect(changesOf(id, { file: 'private/a' })).rejects.toThrow('private/a');
  await box.ok('config', 'unset', 'host.exclude');
});

it('shows a small edit in a large file, but not a huge line', async () => {
  sh(
    'large',
    `git init -q; seq 1 150000 > lock; tr -d '\\n' < lock > minified; git add .; git commit -qm first
    seq 1 150000 | sed 's/^7000$/changed/' > lock; echo x >> minified`,
  );
  const { lock, minified } = byPath(await changesOf(await sessionIn('large')));
  expect(lock).toMatchObject({
    bytes: 938_898,
    diff: expect.stringContaining('-7000\n+changed\n'),
  });
  expect([minified!.summarised, minified!.diff]).toEqual(['large', undefined]);
});
