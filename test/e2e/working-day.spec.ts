// Each job of a day in chat costs a counted number of the person's messages, in a lived-in home.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { adapters } from '#agents';
import type { Choices } from '#features/tuning';
import { processes } from '#processes';
import type { Message, Option, Session } from '#protocol';
import {
  AGENTS,
  Desk,
  installAgent,
  liveIn,
  Rig,
  SMALL_TERMINAL,
  until,
  type AgentName,
  type Box,
} from '../rig/index.js';

interface Day {
  readonly agent: AgentName;
  readonly command?: string;
  readonly asks?: true;
  readonly takesRules?: true;
  readonly steers?: true;
  readonly compacts?: true;
  readonly model?: string;
  readonly mode?: string;
}

const DAYS: Day[] = [
  {
    agent: 'claude',
    asks: true,
    takesRules: true,
    steers: true,
    compacts: true,
    model: 'haiku',
    mode: 'plan',
  },
  {
    agent: 'codex',
    command: 'codex',
    asks: true,
    steers: true,
    compacts: true,
    model: 'other',
    mode: 'plan',
  },
  { agent: 'gemini', asks: true, compacts: true, model: 'gemini-2.5-flash', mode: 'plan' },
  {
    agent: 'opencode',
    asks: true,
    takesRules: true,
    steers: true,
    compacts: true,
    model: 'other',
    mode: 'plan',
  },
  { agent: 'pi', steers: true, compacts: true },
  { agent: 'qodercli', asks: true },
];

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

describe.each(DAYS)(
  '$agent',
  ({ agent, command, asks, takesRules, steers, compacts, model, mode }) => {
    const { shell } = AGENTS[agent];
    const needsHook = !!adapters.find(({ name }) => name === agent)!.hooks?.neededIn;
    let box: Box;
    let desk: Desk;
    let id: string;
    let heard: string;
    let written: number;

    const context = () => `${heard}\nThe pane:\n${desk.screen}`;
    const chat = async (text: string) => {
      for await (const part of rig.api.chat({ text, conversation: agent }))
        heard += `${part.text}\n`;
    };
    const write = async (...texts: string[]) => {
      written += texts.length;
      for (const text of texts) await chat(text);
    };
    /** This chat has no relay, so its notices are fetched by a message that is not counted. */
    const hears = (pattern: RegExp) =>
      until(async () => pattern.test(heard) || chat('hosts'), { context });
    const prompts = async () =>
      (
        await rig.api.get<{ messages: Message[] }>(`sessions/${id}/messages`, { last: 100 })
      ).messages
        .filter(({ role }) => role === 'user')
        .map(({ text }) => text);
    const made = (file: string) => existsSync(join(box.project('api'), file));

    async function start(reply: string, isReady: (session: Session) => boolean) {
      desk = await Desk.open(box, agent, undefined, command, SMALL_TERMINAL);
      await desk.enter(`SAY ${reply}`);
      const isIt = (each: Session) => each.host === agent && each.reply === reply && isReady(each);
      ({ id } = await until(async () => (await rig.api.get<Session[]>('sessions')).find(isIt), {
        context,
      }));
    }

    beforeAll(async () => {
      box = await rig.addBox(agent, {
        prepare(each) {
          installAgent(each, agent, rig.model.url);
          liveIn(each, agent);
        },
      });
      // The host learns where this agent keeps its files when it first sees it run.
      if (needsHook) {
        await start('yesterday', () => true);
        desk.close();
        await rig.session(id, { status: 'ended' });
      }
      await box.ok('hooks', 'install');
      await start('morning', ({ control }) => control !== 'none');
    });
    afterAll(async () => {
      // Codex's daemon outlives its terminal. It is known by this box's home in its environment.
      for (const { pid } of await processes.matching(/codex/))
        if (processes.launch(pid)?.env.HOME === box.home) process.kill(pid, 'SIGKILL');
      await box.close();
    });
    beforeEach(async () => {
      await rig.session(id, { status: 'idle' });
      [heard, written] = ['', 0];
    });

    it('offers just the jobs that are counted here', async () => {
      const offers = async (setting: string) => {
        const { options, takesAnyName } = await rig.api.get<Choices>(`sessions/${id}/${setting}`);
        return options.length > 0 || !!takesAnyName;
      };
      const commands = await rig.api.get<Option[]>(`sessions/${id}/commands`);
      expect({
        steers: !!(await rig.session(id)).steerable,
        compacts: commands.some(({ name, aliases }) => [name, aliases].flat().includes('compact')),
        model: await offers('model'),
        mode: await offers('mode'),
      }).toEqual({ steers: !!steers, compacts: !!compacts, model: !!model, mode: !!mode });
    });

    it('takes five messages for the five, `talk` and one `yes`', async () => {
      const texts = ['one', 'two', 'three', 'four', 'five'].map((word) => `SAY ${word}`);
      await write(`talk ${id}`, 'yes', ...texts);
      const said = async () => (await prompts()).slice(1).join('\n');
      await until(async () => (await said()).includes('five'), { timeoutMs: 90_000, context });
      expect([await said(), written]).toEqual([texts.join('\n'), 7]);
    });

    it('redirects a busy agent with one message, or says that it has to wait', async () => {
      await chat(`HOLD ${agent}`);
      await until(() => JSON.stringify(rig.model.requests.at(-1)).includes(`HOLD ${agent}`), {
        context,
      });
      await rig.session(id, { status: 'busy' });
      heard = '';
      await write('SAY redirected');
      await hears(steers ? /Queued in the agent|Delivered/ : /takes no message before that/);
      rig.model.release(agent);
      await hears(/Delivered/);
      await rig.session(id, { status: 'idle', reply: 'redirected' });
      expect(written).toBe(1);
    });

    if (asks)
      it('approves the one open request with one word', async () => {
        await chat(shell('touch once'));
        await rig.request(id);
        await chat('requests');
        await write('approve');
        await until(() => made('once'), { context });
        expect(written).toBe(1);
      });

    if (takesRules)
      it('answers twenty similar prompts with one message', async () => {
        const call = (n: number) => /^TOOL (\S+) (.*)$/.exec(shell(`touch f${n}`))!;
        for (let n = 2; n <= 20; n++)
          rig.model.furtherCalls.push({ tool: call(n)[1]!, input: JSON.parse(call(n)[2]!) });
        await chat(call(1)[0]);
        const { code } = await until(async () => {
          const request = await rig.request(id);
          return request.rule && request;
        });
        await write(`always ${code}`);
        await until(() => made('f20'), { timeoutMs: 150_000, context });
        expect(written).toBe(1);
      });

    it.each([
      ...(compacts ? [['/compact', /It ran/] as const] : []),
      ...(model ? [[`/ai model ${model}`, /Switched/] as const] : []),
      ...(mode ? [[`/ai mode ${mode}`, /Switched/] as const] : []),
      ['/nothing', /goes as text/] as const,
    ])('takes `%s` and at most its `yes`', async (line, result) => {
      await write(line);
      if (/Code: /.test(heard)) await write('yes');
      await hears(result);
      expect(written).toBe(line === '/nothing' ? 1 : 2);
    });
  },
);
