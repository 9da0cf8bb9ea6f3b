import type { Command } from 'commander';
import { dataCommand } from '../../core/options.js';
import type { DoctorOptions } from './doctor.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'doctor', 'check this machine and its hub, with a remedy for each failure')
    .option('--live', 'also try send, consult and takeover on a throwaway session of each agent')
    .option('-y, --yes', 'do that without asking')
    .action(async (options: DoctorOptions) => (await import('./doctor.js')).doctor(options));
}
