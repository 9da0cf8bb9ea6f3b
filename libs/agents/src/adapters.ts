import type { AgentAdapter } from './adapter.js';
import { claude } from './claude/claude.adapter.js';

export const adapters: readonly AgentAdapter[] = [claude];

export function adapterNamed(name: string): AgentAdapter | undefined {
  return adapters.find((adapter) => adapter.name === name);
}
