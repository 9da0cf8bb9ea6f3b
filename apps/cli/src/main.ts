#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '#protocol';
import { fail, noteUsageError } from './core/failure.js';
import { FEATURES } from './features/index.js';

// A usage error leaves the options unparsed, so until a command runs the words have to tell.
const words = [...process.argv, '--'];
let json = words.slice(0, words.indexOf('--')).includes('--json');

const program = new Command('agentmesh')
  .description('Watch and steer coding agents on several machines from one chat.')
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: noteUsageError })
  .hook('preAction', (_, command) => void (json = !!command.opts().json));

const features = Object.values(FEATURES).flat();
for (const [heading, members] of Object.entries(FEATURES)) {
  program.commandsGroup(heading);
  for (const feature of members) feature.addCommands(program, features);
}

// A reader that has had enough, such as `head`, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? (process.exitCode ?? 0) : 1),
);

// A log that cannot be written, as on a full disk, is not a failure either.
process.stderr.on('error', () => {});

program.parseAsync().catch((error: unknown) => fail(error, json));
