#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '#protocol';
import { oneLine } from '#text';
import { FEATURES } from './features/index.js';

const program = new Command('agentmesh')
  .description('Watch and steer coding agents on several machines from one chat.')
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({
    outputError: (text, write) =>
      write(`agentmesh: ${oneLine(text.replace(/^error: /, ''))} (see --help)\n`),
  });

const features = Object.values(FEATURES).flat();
for (const [heading, members] of Object.entries(FEATURES)) {
  program.commandsGroup(heading);
  for (const feature of members) feature.addCommands(program, features);
}

// A reader that has had enough, such as `head`, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : 1),
);

// Nor is a log that cannot be written, as on a full disk.
process.stderr.on('error', () => {});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exit(error.exitCode);
  const line = oneLine(error instanceof Error ? error.message : String(error));
  process.stderr.write(`agentmesh: ${line}\n`, () => process.exit(1));
});
