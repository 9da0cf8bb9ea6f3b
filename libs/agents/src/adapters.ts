import { acpWording } from './acp/acp.adapter.js';
import type { AgentAdapter, Wording } from './adapter.js';
import { claude } from './claude/claude.adapter.js';
import { codex } from './codex/codex.adapter.js';
import { gemini } from './gemini/gemini.adapter.js';
import { opencode } from './opencode/opencode.adapter.js';
import { pi } from './pi/pi.adapter.js';
import { qodercli } from './qodercli/qodercli.adapter.js';

export const adapters: readonly AgentAdapter[] = [claude, qodercli, codex, gemini, opencode, pi];

export function adapterNamed(name: string): AgentAdapter | undefined {
  return adapters.find((adapter) => adapter.name === name);
}

/** An agent that is not built in is one that a host's settings name, and so speaks ACP. */
export function wordingFor(name: string): Wording {
  return adapterNamed(name)?.typing ?? acpWording;
}
