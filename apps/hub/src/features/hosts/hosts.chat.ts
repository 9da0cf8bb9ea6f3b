import { listHosts } from '#features/hosts';
import type { Voice } from '#phrases';
import type { HostInfo } from '#protocol';
import { inParagraphs } from '#text';
import { alone } from '../../core/messenger/arguments.js';
import { command, continueWith, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

/** This many read well on a phone, and fit one IM message. */
const HOSTS_SHOWN = 10;
/** A host that has gone away is the likeliest reason for asking. */
const STATUS_ORDER: HostInfo['status'][] = ['offline', 'online', 'invited'];

/** `more` leaves out the hosts that were shown, since one may change its place between pages. */
function hosts(shown: readonly string[] = []): Command {
  return command(listHosts, {}, (chat, all) => {
    const { voice } = chat;
    const seen = new Set(shown);
    const unseen = all.filter(({ name }) => !seen.has(name)).sort(byStatusAndName);
    const page = unseen.slice(0, HOSTS_SHOWN);
    const count = unseen.length - page.length;
    const online = all.filter(({ status }) => status === 'online').length;
    const next = count > 0 && hosts([...shown, ...page.map(({ name }) => name)]);
    return inParagraphs(
      all.length > 0
        ? voice.say('hosts-heading', { online, count: all.length })
        : voice.say('hosts-none'),
      page.map((host) => describeHost(voice, host)).join('\n'),
      continueWith(chat, next, voice.say('list-more', { count })),
    );
  });
}

function byStatusAndName(a: HostInfo, b: HostInfo): number {
  return (
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) || (a.name < b.name ? -1 : 1)
  );
}

function describeHost(voice: Voice, host: HostInfo): string {
  const { name, owner, status, lastSeenAt, liveSessions: count, mode } = host;
  const standing =
    status === 'offline' && lastSeenAt
      ? voice.say('status-offline', { age: voice.age(lastSeenAt) })
      : voice.say(`hosts-${status}`);
  // What an offline host last reported may no longer be live.
  const facts = [
    status === 'online' ? `${standing} · ${voice.say('hosts-sessions', { count })}` : standing,
    voice.say('hosts-owner', { owner }) +
      (mode === 'read-only' ? ` · ${voice.say('hosts-read-only')}` : ''),
  ];
  return [`- ${name}`, ...facts].join('\n    ');
}

export const HOSTS_VERBS: Verb[] = [
  { words: ['hosts', '主机'], help: 'help-hosts', parse: alone(hosts()) },
];
