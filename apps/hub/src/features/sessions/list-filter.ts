import type { SessionFilter } from '#features/sessions';
import { STATUSES, type Status } from '#protocol';
import { wordsOf } from '../../core/messenger/arguments.js';
import type { Vocabulary } from '../../core/messenger/verb.js';

type FleetWords = Pick<Vocabulary, 'filterFor'>;

const STATUS_WORDS: Record<Status, string[]> = {
  waiting: ['等待', '待处理'],
  stalled: ['停滞'],
  busy: ['忙碌', '工作中'],
  idle: ['空闲'],
  offline: ['离线'],
  ended: ['结束', '已结束'],
};

const FIELD_WORDS = {
  host: '主机',
  owner: '所有者',
  agent: '代理',
  project: '项目',
  status: '状态',
} as const;

const PLAIN_WORDS = new Map<string, SessionFilter>([
  ...['all', '全部', '所有'].map((word) => [word, { all: true }] as const),
  ...['mine', 'my', '我的'].map((word) => [word, { mine: true }] as const),
  ...['sessions', 'session', '会话'].map((word) => [word, {}] as const),
  ...['所有会话', '全部会话'].map((word) => [word, { all: true }] as const),
]);

/** It reads `mine`, `waiting`, `box2`, `project=api` and so on, in any order. */
export function parseFilter(rest: string, vocabulary: FleetWords): SessionFilter | undefined {
  const joined = wordsOf(rest)
    .join(' ')
    .replace(/(^| )(?:--)?(host|owner|agent|project|status|主机|所有者|项目|状态)[ :=]+/g, '$1$2=');
  const parts = wordsOf(joined).map((word) => meaningOf(word.replace(/^--/, ''), vocabulary));
  return parts.includes(undefined) ? undefined : (Object.assign({}, ...parts) as SessionFilter);
}

function meaningOf(word: string, vocabulary: FleetWords): SessionFilter | undefined {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(word) ?? [];
  if (!name || !value)
    return PLAIN_WORDS.get(word) ?? statusFilter(word) ?? vocabulary.filterFor(word);
  const field = Object.entries(FIELD_WORDS).find((words) => words.includes(name))?.[0];
  if (field === 'status') return statusFilter(value);
  return field ? { [field]: value } : undefined;
}

function statusFilter(word: string): SessionFilter | undefined {
  const status = STATUSES.find((each) => each === word || STATUS_WORDS[each].includes(word));
  return status && { status };
}
