import type { Proposal } from '#protocol';
import { Browser } from '../test/rig/index.js';
import { readyMs } from './console.js';
import type { Fleet } from './fleet.js';
import { medianMs, medianOf } from './measure.js';
import type { Result } from './report.js';

type Ways = [chat: string, http: string, cli: string, page?: [path: string, selector: string]];

/** Prints every read through every interface, and gives the slowest through each. */
export async function* surfaces({ rig, box, sessions, scan }: Fleet): AsyncGenerator<Result> {
  const { id } = sessions[0]!;
  const project = box.project('project0');
  box.write('work/project0/notes.txt', 'A new file.\n');
  box.write('.claude/skills/review/SKILL.md', '---\nname: review\ndescription: Reviews.\n---\n');
  box.git(project, 'init');
  await rig.admin.ok('presets', 'add', 'review', 'api');
  const { code } = await rig.admin.json<Proposal>(
    'run',
    'bench',
    project,
    'Hello.',
    '--when',
    'in 9 days',
    '--yes',
  );
  const reads: Record<string, Ways> = {
    list: ['list', 'sessions', 'list', ['/', 'a.session']],
    status: [`status ${id}`, `sessions/${id}`, `status ${id}`],
    read: [
      `read ${id} last 50`,
      `sessions/${id}/messages`,
      `read ${id} --last 50`,
      [`/s/${id}`, '[data-message]'],
    ],
    search: ['search retry', 'search?text=retry', 'search retry', ['/search?q=retry', '.hit']],
    changes: [
      `changes ${id}`,
      `sessions/${id}/changes`,
      `changes ${id}`,
      [`/s/${id}/changes`, 'main details'],
    ],
    usage: ['usage', 'usage', 'usage', ['/usage', 'main .card']],
    digest: ['digest', 'digest', 'digest', ['/digest', '.entry']],
    extensions: ['extensions', 'extensions', 'extensions list', ['/extensions', 'main table']],
    schedules: ['schedules', 'schedules', 'schedules', ['/work', '.entry']],
    presets: ['presets', 'presets', 'presets', ['/work/presets', '.entry']],
    worktrees: ['worktrees', 'worktrees', 'worktrees', ['/work/worktrees', 'main p']],
    requests: ['requests', 'requests', 'requests'],
  };

  const chat = await rig.chat();
  const browser = await Browser.start(rig.account('browser'));
  const tab = await browser.signedIn(rig.api);
  const times: { name: string; ms: number[] }[] = [];
  for (const [name, [words, path, command, page]] of Object.entries(reads)) {
    const ms = [
      await medianMs(30, () => chat.from('reader', words)),
      await medianMs(30, () => rig.api.call('GET', path)),
      await medianMs(7, () => rig.admin.ok(...command.split(' '))),
      page ? await medianOf(5, () => readyMs(tab, ...page)) : 0,
    ];
    times.push({ name, ms });
    console.error(
      `${name}: chat, HTTP, CLI, console: ${ms.map((each) => (each ? Number(each.toPrecision(2)) : '–')).join(' | ')}`,
    );
  }
  await Promise.all([
    browser.close(),
    chat.bridge.stop(),
    rig.admin.ok('schedules', 'remove', code),
  ]);

  for (const [index, surface] of ['chat', 'HTTP', 'the CLI', 'the console'].entries()) {
    const [{ name, ms }] = times.toSorted((a, b) => b.ms[index]! - a.ms[index]!) as [
      (typeof times)[0],
    ];
    yield {
      what: `the slowest read through ${surface}: ${name}`,
      unit: 'ms',
      value: ms[index]!,
      baseline: scan,
    };
  }
}
