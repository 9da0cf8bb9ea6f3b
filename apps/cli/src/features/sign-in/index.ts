import type { Command } from 'commander';
import type { HubClient } from '#client';
import { createSignInLink } from '#features/sign-in';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show } from '../../core/output.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'open', 'open the console in a browser, signed in as you')
    .option('--print', 'only print the link, which works once, within 15 minutes')
    .action(async (options: JsonOption & { print?: boolean }) => {
      const url = await signInLink(connect());
      await show(options, { url }, () => url);
      if (options.print || options.json) return;
      const { spawn } = await import('node:child_process');
      // Where there is no browser, the printed link has to do.
      spawn(process.platform === 'darwin' ? 'open' : 'xdg-open', [url], {
        stdio: 'ignore',
        detached: true,
      })
        .on('error', () => {})
        .unref();
    });
}

export async function signInLink(hub: HubClient): Promise<string> {
  const { path, publicUrl = hub.credentials.url } = await hub.call(createSignInLink);
  return new URL(path, publicUrl).href;
}
