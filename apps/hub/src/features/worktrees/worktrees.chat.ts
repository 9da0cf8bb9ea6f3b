import {
  describeWorktrees,
  listWorktrees,
  proposePrune,
  proposeWorktreeRemoval,
  type Worktrees,
} from '#features/worktrees';
import type { Voice } from '#phrases';
import { inPages, type Page } from '../../core/messenger/pages.js';
import { wordsOf } from '../../core/messenger/arguments.js';
import { proposing, type Command } from '../../core/messenger/command.js';
import { splitSubcommand } from '../../core/messenger/subcommands.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';

function parseWorktrees(rest: string, vocabulary: Vocabulary): Command | undefined {
  const [action = 'list', tail] = splitSubcommand(rest);
  const words = wordsOf(tail);
  const host =
    words.length > (action === 'remove' ? 1 : 0)
      ? vocabulary.filterFor(words[0]!)?.host
      : undefined;
  const [name, ...extra] = words.slice(host ? 1 : 0);
  if (action === 'remove')
    return name && extra.length === 0
      ? proposing(proposeWorktreeRemoval, { host, name })
      : undefined;
  if (name) return undefined;
  if (action === 'prune') return proposing(proposePrune, { host });
  return action === 'list' ? inPages(listWorktrees, { host }, showWorktrees) : undefined;
}

function showWorktrees(voice: Voice, found: Worktrees, page: Page): string {
  return describeWorktrees(voice, { ...found, worktrees: page(found.worktrees) });
}

export const WORKTREES_VERBS: Verb[] = [
  {
    words: ['worktrees', 'worktree', '工作树'],
    help: 'help-worktrees',
    parse: parseWorktrees,
  },
];
