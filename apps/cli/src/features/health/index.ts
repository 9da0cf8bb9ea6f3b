import { Argument, type Command } from 'commander';
import { PARTS, type Part } from '../../core/parts.js';

export function addCommands(program: Command): void {
  program
    .command('health')
    .description('fail unless that part is working here; for a health check')
    .addArgument(new Argument('<part>').choices(Object.keys(PARTS)))
    .action(async (part: Part) => {
      const ailment = await (await import('./checks.js')).ailmentOf(part);
      if (ailment) throw new Error(`The ${part} part ${ailment}. See \`agentmesh doctor\`.`);
    });
}
