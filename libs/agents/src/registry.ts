import { claude } from './adapters/claude/claude.adapter.js';
import { codex } from './adapters/codex/codex.adapter.js';
import { gemini } from './adapters/gemini/gemini.adapter.js';
import { opencode } from './adapters/opencode/opencode.adapter.js';
import { pi } from './adapters/pi/pi.adapter.js';
import { qodercli } from './adapters/qodercli/qodercli.adapter.js';
import type { AgentAdapter, Environment } from './contract/index.js';

/** The first is the agent that `run` starts when none is named. */
const BUILT_IN = [claude, qodercli, codex, gemini, opencode, pi];

/** These look for each agent's files where this process's own variables say. */
export const adapters: readonly AgentAdapter[] = BUILT_IN.map((adapterFor) =>
  adapterFor(process.env),
);

/** Gives the adapter for workers that have these variables. Extensions are managed in one folder only. */
export function adapterWith(name: string, env: Environment): AgentAdapter | undefined {
  const adapterFor = BUILT_IN[adapters.findIndex((each) => each.name === name)];
  return adapterFor && { ...adapterFor(env), extensions: undefined };
}
