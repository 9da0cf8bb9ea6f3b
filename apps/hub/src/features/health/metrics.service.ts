import { Injectable } from '@nestjs/common';
import { getMetrics } from '#features/health';
import { HostInfo, STATUSES, VERSION, type FileResult } from '#protocol';
import { Dispatcher } from '../../core/dispatch/dispatcher.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { ClientEvents } from '../../core/http/client-events.service.js';
import { Serves } from '../../core/http/serves.js';
import { Requests } from '../../core/proposals/requests.service.js';
import { StoreCounts } from './metrics.repository.js';

type Sample = [labels: Record<string, string>, value: number];

/** Everything is counted when it is asked for, so a hub that nobody scrapes pays nothing. */
@Injectable()
export class MetricsService {
  constructor(
    private readonly counts: StoreCounts,
    private readonly directory: Directory,
    private readonly requests: Requests,
    private readonly dispatcher: Dispatcher,
    private readonly events: ClientEvents,
  ) {}

  @Serves(getMetrics)
  async metrics(): Promise<FileResult> {
    const { Counter, Gauge, Registry } = await import('prom-client');
    const { backend, state } = await this.dispatcher.health();
    const registers = [new Registry()];
    const add = (name: string, help: string, samples: Sample[] | number): void => {
      const all: Sample[] = typeof samples === 'number' ? [[{}, samples]] : samples;
      const options = { name, help, registers, labelNames: Object.keys(all[0]?.[0] ?? {}) };
      const metric = name.endsWith('_total') ? new Counter(options) : new Gauge(options);
      for (const [labels, value] of all) metric.inc(labels, value);
    };
    const hosts = this.directory.all();
    const sessions = hosts.flatMap((entry) => [...entry.sessions.values()]);
    const { user, system } = process.cpuUsage();

    add('agentmesh_info', 'The version.', [[{ version: VERSION }, 1]]);
    add(
      'agentmesh_hosts',
      'Hosts by status.',
      byStatus(
        HostInfo.shape.status.options,
        hosts.map(({ info }) => info),
      ),
    );
    add('agentmesh_sessions', 'Sessions by status.', byStatus(STATUSES, sessions));
    add(
      'agentmesh_requests_open',
      "Workers' requests that await a person.",
      this.requests.all().length,
    );
    add(
      'agentmesh_actions',
      'Retained actions by kind and state.',
      this.counts.actions().map(({ count, ...labels }) => [labels, count]),
    );
    add('agentmesh_notices_waiting', 'Notices not yet delivered.', this.counts.waitingNotices());
    add('agentmesh_clients', 'Connected consoles and terminals.', this.events.clients.size);
    add('agentmesh_queue_up', 'Whether the queue takes jobs.', [
      [{ backend }, Number(state === 'up')],
    ]);
    add('process_cpu_seconds_total', 'CPU time.', (user + system) / 1e6);
    add('process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss());
    return { content: [await registers[0]!.metrics()] };
  }
}

function byStatus(statuses: readonly string[], things: { status: string }[]): Sample[] {
  return statuses.map((status) => [
    { status },
    things.filter((each) => each.status === status).length,
  ]);
}
