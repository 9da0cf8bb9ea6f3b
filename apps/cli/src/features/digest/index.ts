import { InvalidArgumentError, type Command } from 'commander';
import { fold } from '#protocol';
import { durationMs } from '#text';
import type { ToolLoader } from '../../core/feature.js';
import { dataCommand, type JsonOption } from '../../core/options.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  dataCommand(program, 'digest', 'what waits, what failed and what finished, on each host')
    .argument('[period]', 'how far back, such as 8h or 3d (default: 24h)', minutesIn)
    .action(async (minutes: number | undefined, options: JsonOption) =>
      (await import('./show-digest.js')).showDigest(minutes, options),
    );
}

function minutesIn(text: string): number {
  const ms = durationMs(fold(text));
  if (!ms) throw new InvalidArgumentError('Write it as 90m, 8h or 3d.');
  return Math.ceil(ms / 60_000);
}
