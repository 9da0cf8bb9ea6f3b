import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { AGENTS, type AgentName } from './agents/index.js';
import type { Box } from './box.js';
import type { Terminal } from './desk.js';
import { markFishAsUsed } from './fish.js';

const TMUX_CONF = `
set -g prefix C-a
set -g base-index 1
setw -g pane-base-index 1
set -g renumber-windows on
set -g mouse on
setw -g mode-keys vi
set -g default-terminal screen-256color
set -g default-command 'echo welcome; exec $SHELL'
set -g status-position top
set -g pane-border-status top
set -g history-limit 50
set -g destroy-unattached on
set -g remain-on-exit on
set-hook -g after-new-session 'rename-window 工作'
`;

/** Each agent's owner has a shell, and keeps the agent's files where a variable says. */
const HABITS: Record<
  AgentName,
  { shell: 'bash' | 'zsh' | 'fish'; moves: Record<string, string>; variable: string }
> = {
  claude: {
    shell: 'zsh',
    variable: 'CLAUDE_CONFIG_DIR',
    moves: { '.claude': '', '.claude.json': '.claude.json' },
  },
  qodercli: { shell: 'fish', variable: 'QODER_CLI_HOME', moves: { '.qoder': '.qoder' } },
  codex: { shell: 'bash', variable: 'CODEX_HOME', moves: { '.codex': '' } },
  gemini: { shell: 'zsh', variable: 'GEMINI_CLI_HOME', moves: { '.gemini': '.gemini' } },
  opencode: { shell: 'fish', variable: 'XDG_DATA_HOME', moves: {} },
  pi: { shell: 'bash', variable: 'PI_CODING_AGENT_DIR', moves: { '.pi/agent': '' } },
};

const VERSION_MANAGED = '.nvm/versions/node/v22.0.0/bin';
const OWN_FOLDER = '工作 account';

export const SMALL_TERMINAL: Terminal = {
  columns: 60,
  rows: 20,
  shell: ({ env }) => [env.SHELL!, '-l'],
};

/**
 * Makes the box's home one that somebody has worked in for years. The agent is not on the host-agent's
 * PATH, and only an interactive shell has the variable that names its folder.
 */
export function liveIn(box: Box, agent: AgentName): void {
  const { shell, variable, moves } = HABITS[agent];
  const move = (from: string, to: string): void => {
    mkdirSync(dirname(join(box.home, to)), { recursive: true });
    renameSync(join(box.home, from), join(box.home, to));
  };
  box.write('.tmux.conf', TMUX_CONF);
  AGENTS[agent].personalise?.(box);
  for (const [from, to] of Object.entries(moves)) move(from, join(OWN_FOLDER, to));
  // Claude Code's own installer leaves only an alias.
  const isAlias = agent === 'claude';
  move(`bin/${agent}`, isAlias ? '.claude/local/claude' : `${VERSION_MANAGED}/${agent}`);

  const habits = [
    `echo '早上好! You have mail.'; printf '\\033[1mtoday: '; echo 'a warning' >&2`,
    `export ${variable}="$HOME/${OWN_FOLDER}"`,
    `alias ls='ls -F'; alias rm='rm -i'`,
    isAlias ? `alias claude='~/.claude/local/claude'` : '',
  ].join('\n');
  const path = `"$HOME/${VERSION_MANAGED}" "$HOME/bin"`;
  box.env.SHELL = which.sync(shell);
  box.write('.zshrc', `${habits}\npath=(${path} $path)\nPS1='%F{green}%1~%f %# '\n`);
  box.write(
    '.config/fish/config.fish',
    `if status is-interactive\n${habits}\nset -p PATH ${path}\nend\n`,
  );
  for (const folder of ['.local/share', OWN_FOLDER]) markFishAsUsed(box.home, folder);
  // Those whose account has bash get to their own shell from its profile.
  box.write('.bash_profile', '. ~/.profile\n[[ $- == *i* ]] && exec fish\n');
}
