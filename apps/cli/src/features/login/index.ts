import { rmSync } from 'node:fs';
import type { Command } from 'commander';
import { Home, writeState } from '#config';
import { getMe } from '#features/people';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { print, show } from '../../core/output.js';
import { describePerson } from '../people/index.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'login <url>', 'use this hub from now on')
    .requiredOption('--token <token>', 'your token, from `agentmesh users add`')
    .action(async (url: string, options: JsonOption & { token: string }) => {
      const credentials = { url: url.replace(/\/$/, ''), token: options.token.trim() };
      const person = await connect(credentials).call(getMe);
      await writeState(new Home().login, credentials);
      await show(options, person, () => `Logged in. ${describePerson(person)}`);
    });

  program
    .command('logout')
    .description('forget the saved login')
    .action(() => {
      rmSync(new Home().login, { force: true });
      print('Logged out. The token itself works until `agentmesh tokens revoke` ends it.');
    });

  dataCommand(program, 'whoami', 'who you are, and at which hub').action(
    async (options: JsonOption) => {
      const hub = connect();
      const { url } = hub.credentials;
      const person = await hub.call(getMe);
      await show(options, { ...person, url }, () => `${describePerson(person)}\nHub: ${url}`);
    },
  );
}
