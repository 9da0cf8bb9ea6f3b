import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { UsageReport } from '#features/usage';
import {
  Browser,
  installAgent,
  jsonLines,
  Rig,
  spend,
  TranscriptWriter,
  until,
  type Box,
} from '../rig/index.js';

const [MINUTE, HOUR] = [60_000, 3_600_000];
let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

const quotasOn = async (host: string) => (await rig.api.get<UsageReport>('usage', { host })).quotas;
const secondsIn = (ms: number) => Math.round((Date.now() + ms) / 1000);
const ago = (ms: number) => new Date(Date.now() - ms).toISOString();

describe('of Codex', () => {
  let box: Box;

  it('are those that its model reports', async () => {
    box = await rig.addBox('codex', {
      prepare: (made) => installAgent(made, 'codex', rig.model.url),
    });
    const resetsAt = secondsIn(2 * HOUR);
    rig.model.headers = {
      'x-codex-primary-used-percent': '42',
      'x-codex-primary-window-minutes': '300',
      'x-codex-primary-reset-at': String(resetsAt),
      'x-codex-secondary-used-percent': '7',
      'x-codex-secondary-window-minutes': '10080',
    };
    const command = `cd ${box.project('api')} && codex exec --skip-git-repo-check 'SAY hi' </dev/null`;
    expect(await box.spawn('sh', ['-c', command]).exited).toBe(0);
    expect(await quotasOn('codex')).toMatchObject([
      { agent: 'codex', account: '~/.codex', hours: 5, percent: 42, resetsAt: resetsAt * 1000 },
      { hours: 168, percent: 7 },
    ]);
  });

  it("have their age, end with their period, and are not renewed by a fork's copy", async () => {
    rmSync(join(box.home, '.codex/sessions'), { recursive: true });
    const rate_limits = {
      primary: { used_percent: 97, window_minutes: 299, resets_in_seconds: 60 },
      secondary: { used_percent: 61, window_minutes: 10_080, resets_at: secondsIn(48 * HOUR) },
    };
    const write = (id: string, timestamp: string, header = {}) =>
      box.write(
        `.codex/sessions/2026/01/01/rollout-${id}.jsonl`,
        jsonLines(
          { timestamp, type: 'session_meta', payload: { id, cwd: box.project('api'), ...header } },
          { timestamp, type: 'event_msg', payload: { type: 'token_count', rate_limits } },
        ),
      );
    write('original', ago(3 * HOUR));
    write('fork', ago(0), { forked_from_id: 'original' });
    expect((await quotasOn('codex')).map(({ percent }) => percent)).toEqual([undefined, 61]);

    const words =
      /5h[^]*has been reset since the last figure, 3h ago[^]*week[^]*61% used 3h ago, resets in 2d/;
    await rig.addPerson('ann');
    expect(await rig.admin.ok('usage')).toMatch(words);
    expect(await (await rig.chat()).from('ann', 'quota')).toMatch(words);
    const browser = await Browser.start(rig.admin);
    try {
      const tab = await browser.signedIn(rig.api);
      await tab.page.goto('/usage');
      await tab.shows(words);
      expect(await tab.faults()).toEqual([]);
    } finally {
      await browser.close();
    }

    const { api } = await rig.addPerson('stranger', 'viewer', []);
    expect((await api.get<UsageReport>('usage')).quotas).toEqual([]);

    await box.ok('config', 'set', 'host.exclude', '~/work/api');
    expect(await quotasOn('codex')).toEqual([]);
  });
});

describe('of Claude Code', () => {
  const OWN = `read -r line; echo "it's mine: \${#line}" # a comment`;
  const settings = JSON.stringify({ statusLine: { type: 'command', command: OWN, padding: 0 } });
  let box: Box;
  let path: string;
  const installed = () => JSON.parse(readFileSync(path, 'utf8')).statusLine;
  const draw = (input: object) =>
    execFileSync('sh', ['-c', installed().command], {
      input: JSON.stringify(input),
      env: box.env,
    }).toString();

  beforeAll(async () => {
    box = await rig.addBox('claude');
    path = box.write('.claude/settings.json', settings);
    await box.ok('hooks', 'install');
  });

  it("come from its status line, where the user's own still shows", async () => {
    const resetsAt = secondsIn(2 * HOUR);
    rig.model.headers = {
      'anthropic-ratelimit-unified-status': 'allowed',
      'anthropic-ratelimit-unified-5h-utilization': '0.42',
      'anthropic-ratelimit-unified-5h-reset': String(resetsAt),
      'anthropic-ratelimit-unified-7d-utilization': '0.07',
      'anthropic-ratelimit-unified-7d-reset': String(secondsIn(48 * HOUR)),
    };
    const worker = await box.claude({
      before: 'env -u ANTHROPIC_API_KEY CLAUDE_CODE_OAUTH_TOKEN=made-up',
    });
    await worker.prompt('SAY hi');
    await worker.shows(/it's mine: \d{3}/);
    await until(async () => (await quotasOn('claude')).length > 0);
    expect(await quotasOn('claude')).toMatchObject([
      { account: '~/.claude', hours: 5, percent: expect.closeTo(42), resetsAt: resetsAt * 1000 },
      { hours: 168, percent: expect.closeTo(7) },
    ]);
    worker.close();
  });

  it("are not replaced by an idle session's old figure, but are by a limit that is hit", async () => {
    const idle = new TranscriptWriter(box.claudeFolder, box.project('idle'));
    spend(idle, 'claude-opus-4-6', { output_tokens: 1 }, { timestamp: ago(30 * MINUTE) });
    const rate_limits = { five_hour: { used_percentage: 3, resets_at: secondsIn(HOUR) } };
    draw({ session_id: idle.sessionId, transcript_path: idle.path, rate_limits });
    expect((await quotasOn('claude'))[0]!.percent).toBeCloseTo(42);

    const quotaLimits = {
      status: 'rejected',
      rateLimitType: 'five_hour',
      resetsAt: secondsIn(HOUR),
    };
    idle.record({ type: 'assistant', isApiErrorMessage: true, quotaLimits });
    expect((await quotasOn('claude'))[0]!.percent).toBe(100);
  });

  it("leave the user's status line working without agentmesh, and as it was once the hook is out", async () => {
    rmSync(join(box.home, '.agentmesh/host/status-lines'), { recursive: true });
    expect(draw({ session_id: 'abc' })).toBe("it's mine: 20\n");
    for (const verb of ['install', 'remove']) {
      box.write('.claude/settings.json', `${readFileSync(path, 'utf8')}\n`);
      await box.ok('hooks', verb);
    }
    expect(installed()).toEqual(JSON.parse(settings).statusLine);
  });

  it.each([
    ['added to it', settings, /$/, ' | tr a-z A-Z', "IT'S MINE: 2\n"],
    ['put their own after it', '{}', />\/dev\/null$/, '| tee /dev/null', '{}'],
  ])(
    'are no longer read once the hook is out, if the user has %s',
    async (_, own, end, more, shown) => {
      box.write('.claude/settings.json', own);
      await box.ok('hooks', 'install');
      const statusLine = { type: 'command', command: installed().command.replace(end, more) };
      box.write('.claude/settings.json', JSON.stringify({ statusLine }));
      for (const verb of ['install', 'remove']) await box.ok('hooks', verb);
      expect(installed().command).not.toContain('agentmesh');
      expect(draw({})).toBe(shown);
    },
  );
});
