import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Box } from '../box.js';
import { ROOT } from '../sandbox.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';
import { pi } from './pi.js';
import { qodercli } from './qodercli.js';

export const AGENTS = { claude, codex, gemini, opencode, pi, qodercli };
export type AgentName = keyof typeof AGENTS;

export function installAgent(box: Box, name: AgentName, modelUrl: string): void {
  const { program, configure } = AGENTS[name];
  if (program)
    symlinkSync(join(ROOT, 'test/agents/node_modules', program), join(box.home, 'bin', name));
  configure(box, modelUrl);
}
