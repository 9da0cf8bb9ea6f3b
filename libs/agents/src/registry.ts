import { claude } from './adapters/claude/claude.adapter.js';
import { codex } from './adapters/codex/codex.adapter.js';
import { gemini } from './adapters/gemini/gemini.adapter.js';
import { opencode } from './adapters/opencode/opencode.adapter.js';
import { pi } from './adapters/pi/pi.adapter.js';
import { qodercli } from './adapters/qodercli/qodercli.adapter.js';
import type { AgentAdapter } from './contract/index.js';

/** The first is the agent that `run` starts when none is named. */
export const adapters: readonly AgentAdapter[] = [claude, qodercli, codex, gemini, opencode, pi];
