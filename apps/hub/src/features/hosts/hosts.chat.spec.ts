import { Voice } from '#phrases';
import type { HostInfo, Language } from '#protocol';
import { plainText, type Line } from '#text';
import type { ChatScope, Command } from '../../core/messenger/command.js';
import type { Vocabulary } from '../../core/messenger/verb.js';
import { HOSTS_VERBS } from './hosts.chat.js';

const host = (name: string, rest?: Partial<HostInfo>): HostInfo => ({
  name,
  owner: 'ann',
  status: 'online',
  liveSessions: 12,
  ...rest,
});
const FLEET = [
  host('new-box', { status: 'invited' }),
  host('build-server', { owner: 'christopher', mode: 'read-only' }),
  host('laptop', { status: 'offline', lastSeenAt: Date.now() - 3 * 3_600_000 }),
];

function chatOver(hosts: HostInfo[], language: Language = 'en') {
  const carryOut = () => Promise.resolve(hosts);
  const chat = { voice: new Voice(language), memory: {}, carryOut } as unknown as ChatScope;
  const run = async (command: Command = HOSTS_VERBS[0]!.parse('', {} as Vocabulary)!) =>
    plainText((await command.run(chat, {})) as Line[]);
  return { run, memory: chat.memory };
}

it('says how each host stands, those that are away first', async () => {
  expect(await chatOver(FLEET).run()).toBe(`Hosts online: 1 of 3

- laptop
    offline, last seen 3h ago
    owner: ann
- build-server
    online · live sessions: 12
    owner: christopher · read-only
- new-box
    invited, not joined yet
    owner: ann`);
});

it.each(['en', 'zh'] as const)('fits 40 columns in %s', async (language) => {
  const lines = (await chatOver(FLEET, language).run()).split('\n');
  expect(lines.filter((line) => line.replace(/[\u3000-\uffff]/g, '..').length > 40)).toEqual([]);
});

it('shows 1,000 hosts ten at a time, each once though some go offline meanwhile', async () => {
  const fleet = Array.from({ length: 1000 }, (_, n) => host(`box${n}`));
  const { run, memory } = chatOver(fleet);
  const pages = [await run()];
  expect(pages[0]).toMatch(/990 more: say `more`\.$/);
  fleet[0]!.status = fleet[999]!.status = 'offline';
  while (memory.more) pages.push(await run(memory.more));
  const names = pages.join('\n').match(/box\d+/g)!;
  expect([pages.length, names.length, new Set(names).size]).toEqual([100, 1000, 1000]);
  expect(Math.max(...pages.map(({ length }) => length))).toBeLessThan(1000);
});
