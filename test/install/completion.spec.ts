import { Rig, until } from '../rig/index.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

it('completes commands, flags, choices, hosts, sessions and settings in bash', async () => {
  const box = await rig.addBox('zebra');
  const { id } = await box.standIn('shop');
  const { handle } = await rig.session(id);
  await box.ok('login', rig.url, '--token', rig.api.credentials.token);
  const profile = box.write(
    '.bashrc',
    'PS1="$ "; . /usr/share/bash-completion/bash_completion; source <(agentmesh completion bash)',
  );
  box.tmux(['new-session', '-d', 'bash', '--rcfile', profile]);
  const screen = () => box.tmux(['capture-pane', '-p']).trimEnd();
  await until(() => screen().endsWith('$'), { context: screen });

  const completions = {
    takeo: 'takeover',
    'list --wa': 'list --watch',
    'service restart ho': 'service restart host',
    'run ze': 'run zebra',
    'read ze': `read ${handle}`,
    'status zebra:': `status ${handle}`,
    'config set hub.po': 'config set hub.port',
  };
  for (const [typed, whole] of Object.entries(completions)) {
    box.tmux(['send-keys', 'C-u', `agentmesh ${typed}`, 'Tab']);
    await until(() => screen().endsWith(`$ agentmesh ${whole}`), { context: screen });
  }
  expect(screen().split('\n')).toHaveLength(1);
});
