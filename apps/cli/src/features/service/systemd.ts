import { rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expandHome, writePrivate } from '#config';
import { outputOf, succeeds } from '#processes';
import { commandOf, type Service, type Supervisor } from './service.js';

const SYSTEMCTL = ['systemctl', '--user'];

export function hasSystemd(): Promise<boolean> {
  return succeeds([...SYSTEMCTL, 'show-environment']);
}

export const systemd: Supervisor = {
  async install(service) {
    await writePrivate(unitPath(service), unitFor(service));
    await systemctl('daemon-reload');
    await systemctl('enable', service.name);
    const { username } = userInfo();
    return (await succeeds(['loginctl', '--no-ask-password', 'enable-linger', username]))
      ? 'It runs through logout and reboot.'
      : `It stops when you log out, until you run \`sudo loginctl enable-linger ${username}\`.`;
  },
  async uninstall(service) {
    await systemctl('disable', service.name);
    await rm(unitPath(service), { force: true });
    await systemctl('daemon-reload');
  },
  start: ({ name }) => systemctl('start', name),
  stop: ({ name }) => systemctl('stop', name),
  isRunning: ({ name }) => succeeds([...SYSTEMCTL, 'is-active', name]),
  logs: ({ name }) => ['journalctl', '--user', '--unit', name, '--output', 'cat', '--no-pager'],
};

export function unitFor(service: Service): string {
  // systemd expands % everywhere, and $ in a command.
  const quoted = (word: string): string => JSON.stringify(word).replaceAll('%', '%%');
  return `[Unit]
Description=agentmesh ${service.part}
StartLimitIntervalSec=0

[Service]
ExecStart=${commandOf(service)
    .map((word) => quoted(word).replaceAll('$', '$$$$'))
    .join(' ')}
${Object.entries(service.env)
  .map((variable) => `Environment=${quoted(variable.join('='))}`)
  .join('\n')}
Restart=always
RestartSec=5
# A tmux server that the host-agent started is in this unit too, with workers in it.
KillMode=${service.part === 'im' ? 'mixed' : 'process'}
OOMPolicy=continue

[Install]
WantedBy=default.target
`;
}

function unitPath({ name }: Service): string {
  return join(
    process.env.XDG_CONFIG_HOME || expandHome('~/.config'),
    'systemd/user',
    `${name}.service`,
  );
}

async function systemctl(...args: string[]): Promise<void> {
  await outputOf([...SYSTEMCTL, ...args]);
}
