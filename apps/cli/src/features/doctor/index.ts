import type { Command } from 'commander';
import { dataCommand, type JsonOption } from '../../core/options.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'doctor', 'check this machine and its hub, with a remedy for each failure')
    .option('--live', 'also try send, consult and takeover on a throwaway session of each agent')
    .option('-y, --yes', 'do that without asking')
    .action(async (options: JsonOption & { live?: boolean; yes?: boolean }) =>
      (await import('./doctor.js')).doctor(options),
    );
}
