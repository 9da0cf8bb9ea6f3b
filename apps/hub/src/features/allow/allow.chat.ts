import { approveAlways, EDITS, minutesIn, proposeRule } from '#features/allow';
import { CODE } from '#protocol';
import { DASHES, isTarget, tidy } from '../../core/messenger/arguments.js';
import { command, proposing, type Command } from '../../core/messenger/command.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';

const TIME = new RegExp(`\\s(?:${DASHES}for[ =]|for |持续 ?)(\\d+(?:\\.\\d+)? ?\\p{L}+)$`, 'iu');
const QUOTED = /^[`"'“‘「]([^`"'“”‘’「」]+)[`"'”’」]$/;

function parseAllow(rest: string, vocabulary: Vocabulary): Command | undefined {
  const [suffix = '', time] = TIME.exec(rest.trimEnd()) ?? [];
  const text = rest.slice(0, rest.trimEnd().length - suffix.length).trim();
  const [, first = '', others = ''] = /^(\S+)\s+(.+)$/s.exec(text) ?? [];
  const target = tidy(first);
  const session =
    target && (isTarget(target) || vocabulary.isA('session', target)) ? target : undefined;
  const written = session ? others : text;
  const rule = /^(edits|编辑)$/.test(tidy(written))
    ? EDITS
    : (QUOTED.exec(written)?.[1] ?? written);
  // "allow users to sign in with a passkey" is a task, and "allow k7m2?" is about a request.
  const isMarked = session || time || vocabulary.isModelLine || rule !== written || rule === EDITS;
  if (!rule || (!session && CODE.test(target))) return undefined;
  if (!isMarked && !rule.endsWith(' *')) return undefined;
  const plain = proposing(proposeRule, { session, rule });
  return {
    ...plain,
    run: (chat, input) => plain.run(chat, { ...input, minutes: minutesIn(time) }),
  };
}

export const ALLOW_VERBS: Verb[] = [
  {
    words: ['allow', '允许'],
    help: 'help-allow',
    parse: parseAllow,
    forDecision: ({ kind, code }) =>
      kind === 'always' && code
        ? command(approveAlways, { code }, (chat, proposal) => chat.follow(proposal))
        : undefined,
  },
];
