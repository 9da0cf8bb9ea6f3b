import { acpWording } from './adapters/acp/acp.adapter.js';
import { claude } from './adapters/claude/claude.adapter.js';
import { codex } from './adapters/codex/codex.adapter.js';
import { gemini } from './adapters/gemini/gemini.adapter.js';
import { opencode } from './adapters/opencode/opencode.adapter.js';
import { pi } from './adapters/pi/pi.adapter.js';
import { qodercli } from './adapters/qodercli/qodercli.adapter.js';
import type { AgentAdapter, Wording } from './contract/index.js';

export const adapters: readonly AgentAdapter[] = [claude, qodercli, codex, gemini, opencode, pi];

export function adapterNamed(name: string): AgentAdapter | undefined {
  return adapters.find((adapter) => adapter.name === name);
}

/** An agent that is not built in is one that a host's settings name, and so speaks ACP. */
export function wordingFor(name: string): Wording {
  return adapterNamed(name)?.typing ?? acpWording;
}
