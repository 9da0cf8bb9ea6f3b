import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Rig, until, type Box } from '../rig/index.js';

const PROFILES = {
  bash: [
    '.bashrc',
    'PS1="$ "; . /usr/share/bash-completion/bash_completion; source <(agentmesh completion bash)',
  ],
  zsh: [
    '.zshrc',
    'PS1="$ "; autoload -U compinit; compinit -u; source <(agentmesh completion zsh)',
  ],
  fish: [
    '.config/fish/config.fish',
    `function fish_prompt; echo '$ '; end
    set fish_greeting; set fish_autosuggestion_enabled 0
    agentmesh completion fish | source`,
  ],
} as const;

let rig: Rig;
let box: Box;
let handle: string;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('zebra');
  ({ handle } = await rig.session((await box.standIn('shop', { name: '$(touch $HOME/ran)' })).id));
  await box.ok('login', rig.url, '--token', rig.api.credentials.token);
});
afterAll(() => rig.close());

it.each(['bash', 'zsh', 'fish'] as const)(
  'completes commands, flags, choices, hosts, sessions and settings in %s',
  async (shell) => {
    const [path, profile] = PROFILES[shell];
    box.write(path, profile);
    box.tmux(['new-session', '-d', '-s', shell, shell, '-i']);
    const screen = () => box.tmux(['capture-pane', '-p', '-t', `=${shell}:`]).trimEnd();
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
      box.tmux(['send-keys', '-t', `=${shell}:`, 'C-u', `agentmesh ${typed}`, 'Tab']);
      await until(() => screen().endsWith(`$ agentmesh ${whole}`), { context: screen });
    }
    expect(screen().split('\n')).toHaveLength(1);
    expect(existsSync(join(box.home, 'ran'))).toBe(false);
  },
);
