import { Argument, type Command } from 'commander';
import { PARTS, type Part } from '../../core/parts.js';

export function addCommands(program: Command): void {
  program
    .command('health')
    .description('fail unless that part is working here; for a health check')
    .addArgument(new Argument('<part>').choices(Object.keys(PARTS)))
    .action(async (part: Part) => {
      const problem = await (await import('./checks.js')).problemOf(part);
      if (problem) throw new Error(`The ${part} part ${problem}. See \`agentmesh doctor\`.`);
    });
}
