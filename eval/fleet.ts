import type { LocalSession, Status } from '#protocol';
import { HostEntry } from '../apps/hub/src/core/fleet/host-entry.js';

type Row = [project: string, status: Status, task: string];

/** Each project names one session, except `infra`, which is on two hosts. */
const HOSTS: Record<string, Row[]> = {
  box1: [
    ['api', 'busy', 'Add pagination to the orders endpoint'],
    ['web', 'idle', 'Fix the flaky login test'],
    ['infra', 'idle', 'Upgrade the Terraform providers'],
  ],
  box2: [
    ['payments', 'busy', 'Retry failed webhooks with backoff'],
    ['mobile', 'waiting', 'Release 4.2 to the beta track'],
    ['infra', 'busy', 'Rotate the staging certificates'],
    ['订单系统', 'idle', '把订单导出改成流式写入'],
  ],
  gpu: [['docs', 'ended', 'Translate the install guide']],
};

export const hosts = Object.entries(HOSTS).map(([name, rows], hostIndex) => {
  const live = rows.map(([project, status, task], index): LocalSession => ({
    localId: `${'abc'[hostIndex]}${index}f3e9d1-0000-4000-8000-000000000000`,
    agent: 'claude',
    name: project,
    cwd: `/work/${project}`,
    status,
    control: 'tmux',
    updatedAt: Date.now(),
    task,
  }));
  const entry = new HostEntry({ name, owner: 'me', joinedAt: 1 }, { live });
  entry.isOnline = true;
  entry.presentAll();
  return entry;
});

export const sessions = hosts.flatMap((host) => [...host.sessions.values()]);

const idOf = (project: string): string =>
  sessions.find((session) => session.project === project)!.id;

/** Every request is read as if the person had just listed these, with `api` current. */
export const current = idOf('api');
export const rows = ['mobile', 'payments', 'api', 'web'].map(idOf);
