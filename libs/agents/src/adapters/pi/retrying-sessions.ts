import type { AgentSession, SessionListener } from '../../contract/index.js';
import { StoredSessions, type StoredAgent } from '../../shared/sessions/stored-sessions.js';

/** Pi tries again after errors like these. */
const PASSING =
  /\b(429|5\d\d)\b|overloaded|rate.?limit|too many requests|unavailable|(server|internal|network) error|connection|fetch failed|timed? ?out|terminated/i;
/** Pi reports the end of its turn before a retry too, and the pane that tells them apart is read later. */
const PANE_LAG_MS = 1000;

/** Pi records each failed try as it does the last one, so an error is final only once Pi rests. */
export class RetryingSessions extends StoredSessions {
  /** These were busy when last asked for. The timer is set once one seems to have stopped. */
  private readonly working = new Map<string, NodeJS.Timeout | undefined>();

  constructor(
    agent: StoredAgent,
    private readonly listener: SessionListener,
  ) {
    super(agent, listener);
  }

  override get(localId: string): AgentSession | undefined {
    const session = super.get(localId);
    const { status, problem } = session ?? {};
    const mayRetry = !!problem && PASSING.test(problem.text);
    if (status === 'idle' && mayRetry && this.working.has(localId)) {
      this.settleSoon(localId);
    } else {
      clearTimeout(this.working.get(localId));
      if (status === 'busy') this.working.set(localId, undefined);
      else this.working.delete(localId);
    }
    if (!mayRetry || !this.working.has(localId)) return session;
    return {
      ...session!,
      status: 'busy',
      failed: undefined,
      problem: { kind: 'retrying', text: problem.text },
    };
  }

  private settleSoon(localId: string): void {
    const settle = async (): Promise<void> => {
      await this.recheck(localId).catch(this.listener.failed);
      this.working.delete(localId);
      this.listener.changed(localId);
    };
    if (!this.working.get(localId))
      this.working.set(localId, setTimeout(() => void settle(), PANE_LAG_MS).unref());
  }
}
