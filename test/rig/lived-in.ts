import { AGENTS, type AgentName } from './agents/index.js';
import type { Box } from './box.js';

const TMUX_CONF = `
set -g prefix C-a
set -g base-index 1
setw -g pane-base-index 1
set -g renumber-windows on
set -g mouse on
setw -g mode-keys vi
set -g default-terminal screen-256color
set -g status-position top
set -g pane-border-status top
set -g history-limit 50
set -g remain-on-exit on
set-hook -g after-new-session 'rename-window 工作'
`;

/** Makes the box's home one that somebody has worked in for years. */
export function liveIn(box: Box, agent: AgentName): void {
  box.write('.tmux.conf', TMUX_CONF);
  AGENTS[agent].personalise?.(box);
}
