#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '#protocol';
import { oneLine } from '#text';
import { actionCommands } from './commands/actions.js';
import { agentsCommand } from './commands/agents.js';
import { auditCommand } from './commands/audit.js';
import { chatCommands } from './commands/chat.js';
import { completionCommands } from './commands/completion.js';
import { configCommands } from './commands/config.js';
import { consultCommands } from './commands/consult.js';
import { extensionCommands } from './commands/extensions.js';
import { hookCommands } from './commands/hooks.js';
import { hostCommands } from './commands/hosts.js';
import { imCommands } from './commands/im.js';
import { loginCommands } from './commands/login.js';
import { markCommands } from './commands/marks.js';
import { mcpCommands } from './commands/mcp.js';
import { openCommand } from './commands/open.js';
import { promptCommands } from './commands/prompts.js';
import { reportCommands } from './commands/reports.js';
import { requestCommands } from './commands/requests.js';
import { serveCommands } from './commands/serve.js';
import { serviceCommands } from './commands/service.js';
import { sessionCommands } from './commands/sessions.js';
import { terminalCommands } from './commands/terminal.js';
import { tokenCommands } from './commands/tokens.js';
import { upkeepCommands } from './commands/upkeep.js';
import { userCommands } from './commands/users.js';
import { presetCommands, scheduleCommands, worktreeCommands } from './commands/work.js';
import { workspaceCommands } from './commands/workspaces.js';

const program = new Command('agentmesh')
  .description('Watch and steer coding agents on several machines from one chat.')
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({
    outputError: (text, write) =>
      write(`agentmesh: ${oneLine(text.replace(/^error: /, ''))} (see --help)\n`),
  });

const groups = {
  'Run:': [serveCommands, serviceCommands, imCommands, chatCommands, openCommand],
  'Read:': [
    sessionCommands,
    reportCommands,
    terminalCommands,
    consultCommands,
    markCommands,
    agentsCommand,
  ],
  'Act (each asks before it does anything):': [
    promptCommands,
    actionCommands,
    scheduleCommands,
    presetCommands,
    worktreeCommands,
    extensionCommands,
  ],
  'Answer workers:': [requestCommands],
  'On this host:': [workspaceCommands, hookCommands, mcpCommands],
  'Manage:': [
    hostCommands,
    userCommands,
    tokenCommands,
    auditCommand,
    loginCommands,
    configCommands,
    upkeepCommands,
    completionCommands,
  ],
};
for (const [heading, members] of Object.entries(groups)) {
  program.commandsGroup(heading);
  for (const addTo of members) addTo(program);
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
