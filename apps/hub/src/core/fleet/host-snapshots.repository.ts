import { Injectable } from '@nestjs/common';
import type { HostProfile, LocalSession } from '#protocol';
import { Database } from '#sqlite';
import { withAssumedRules } from './assumed-agents.js';

/** A snapshot is enough to show a host as offline, and to address its workers, after the hub restarts. */
export interface HostSnapshot extends Partial<HostProfile> {
  lastSeenAt?: number;
  live: LocalSession[];
  endedAt?: [localId: string, at: number][];
}

@Injectable()
export class HostSnapshots {
  constructor(private readonly database: Database) {}

  load(host: string): HostSnapshot | undefined {
    const sql = 'SELECT snapshot FROM host_snapshots WHERE host = ?';
    const row = this.database.get<{ snapshot: string }>(sql, host);
    const snapshot = row && (JSON.parse(row.snapshot) as HostSnapshot);
    return snapshot && { ...snapshot, agents: snapshot.agents?.map(withAssumedRules) };
  }

  save(snapshots: Map<string, HostSnapshot>): void {
    this.database.transaction(() => {
      for (const [host, snapshot] of snapshots) {
        this.database.run(
          'INSERT OR REPLACE INTO host_snapshots SELECT name, ? FROM hosts WHERE name = ?',
          JSON.stringify({ ...snapshot, live: snapshot.live.map(withoutTranscriptText) }),
          host,
        );
      }
    });
  }
}

/** Transcripts stay on their host, so nothing quoted from one is written to the hub's disk. */
function withoutTranscriptText(session: LocalSession): LocalSession {
  const { localId, agent, name, cwd, status, control, updatedAt, worker, headless } = session;
  const { projectPath, branch, turn, failed, problem } = session;
  const standing = { status, turn, failed, problem: problem && { ...problem, text: '' } };
  const place = { cwd, projectPath, branch };
  return { localId, agent, name, control, updatedAt, worker, headless, ...place, ...standing };
}
