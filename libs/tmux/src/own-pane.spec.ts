import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { scratchFolder } from '../../../test/rig/sandbox.js';
import { until } from '../../../test/rig/until.js';
import { OwnPane } from './own-pane.js';
import { screenText } from './screen.js';
import { tmux } from './tmux.js';

const { PATH, AGENTMESH_TEST_TMUX = '' } = process.env;
const programs = [which.sync('tmux'), ...AGENTMESH_TEST_TMUX.split(':').filter(Boolean)];

const USUAL = /^tmux attach -t /;
const SPARE = /^tmux -L agentmesh attach -t /;
const CONFIGURATIONS: [string, RegExp][] = [
  ['set -g destroy-unattached on', USUAL],
  ['set -s exit-unattached on', SPARE],
  ['set -g base-index 1; set -g pane-base-index 1; set -g remain-on-exit on', USUAL],
  ['set -g default-shell /bin/false; set -g default-command "exit 1"', USUAL],
  ['set-hook -g after-new-session "split-window -b cat; new-window cat"', USUAL],
  ['set-hook -g after-new-session "display-message -p hello; send-keys typed Enter"', USUAL],
  ['set-hook -g after-new-session "rename-session renamed"', SPARE],
  ['set-hook -g pane-died kill-pane', USUAL],
  ['set -g no-such-option on', USUAL],
  ['this is { broken', USUAL],
  ['new-session -d -s mine cat', USUAL],
];

afterEach(async () => {
  for (const server of [[], ['-L', 'agentmesh']])
    await tmux(undefined, [[...server, 'kill-server']]).catch(() => {});
});

describe.each(programs)('%s', (program) => {
  it.each(CONFIGURATIONS)('keeps a pane that works under `%s`', async (configuration, attach) => {
    const home = scratchFolder('tmux');
    writeFileSync(join(home, '.tmux.conf'), `${configuration}\n`);
    Object.assign(process.env, {
      HOME: home,
      TMUX_TMPDIR: home,
      PATH: `${dirname(program)}:${PATH}`,
    });

    const reserved = await OwnPane.reserve('api');
    const pane = await reserved.run(
      ['/bin/sh', '-c', 'read line; echo "got $line."; read line'],
      'a note',
    );
    expect(pane.attachCommand).toMatch(attach);
    expect(await OwnPane.unreleased()).toMatchObject([
      { id: pane.id, pid: pane.pid, note: 'a note' },
    ]);
    await pane.write('mine\r');
    await until(async () => screenText((await pane.capture())!.screen).includes('got mine.'));

    await pane.write('\r');
    const isDead = ['display-message', '-p', '-t', pane.id, '#{pane_dead}'];
    await until(async () => (await tmux(pane.socket, [isDead])) === '1\n');
    expect(await pane.close()).toContain('got mine.');
  });
});
