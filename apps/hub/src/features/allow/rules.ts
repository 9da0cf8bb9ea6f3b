import { EDITS } from '#features/allow';
import { Refusal } from '#phrases';
import { LIMITS, type RequestSubject } from '#protocol';
import { plainCommands, type PlainCommand } from './plain-commands.js';
import {
  changesTheShell,
  everydayStart,
  isFilter,
  isOptionThatRuns,
  runsWhatFollows,
} from './programs.js';

/** A longer rule is too much to take in beside a request. */
const OFFER_CHARS = 120;
/** A rule for one of these would cover every command or every file. */
const WHOLE_TOOL = /^(bash|powershell|shell|(multi|notebook)?edit|write|read|glob|grep)$/i;

/** It refuses a rule that could match nothing, or anything. */
export function assertIsRule(rule: string): void {
  if (WHOLE_TOOL.test(rule)) throw new Refusal('rule-whole-tool', { rule });
  const patterns = rule.length <= LIMITS.ruleChars ? plainCommands(rule) : undefined;
  if (!patterns?.every(({ rest }) => rest.length === 0 || rest.join(' ') === '*'))
    throw new Refusal('rule-unreadable');
  for (const { words, rest, text, isPiped } of patterns) {
    if (changesTheShell(words)) throw new Refusal('rule-changes-shell', { program: words[0]! });
    if (isPiped && runsWhatFollows(words))
      throw new Refusal('rule-runs-input', { program: words[0]! });
    if (rest.length > 0 && runsWhatFollows(words))
      throw new Refusal('rule-too-wide', { rule: text });
  }
}

/** Gives the rules that are needed to cover all of the request, or none if these do not. */
export function rulesCovering(subject: RequestSubject, rules: string[]): string[] {
  if (subject.kind !== 'command') {
    const name = subject.kind === 'tool' ? subject.tool : EDITS;
    return rules.includes(name) ? [name] : [];
  }
  const needed = plainCommands(subject.command)?.map((command) =>
    rules.find(
      (rule) => rule !== EDITS && plainCommands(rule)?.some((each) => matches(each, command)),
    ),
  );
  return needed?.every((rule) => rule !== undefined) ? [...new Set(needed)] : [];
}

/** Gives the narrowest rule that would also cover the next request of the same sort. */
export function ruleFor(subject: RequestSubject): string | undefined {
  if (subject.kind === 'edits') return EDITS;
  const patterns =
    subject.kind === 'tool' ? [subject.tool] : plainCommands(subject.command)?.map(patternFor);
  if (!patterns?.every((pattern) => pattern !== undefined)) return undefined;
  const rule = [...new Set(patterns)].join('; ');
  // A rule is shown on one line, between backticks.
  const isShowable = rule.length <= OFFER_CHARS && !/[`\n]/.test(rule) && !WHOLE_TOOL.test(rule);
  return isShowable && rulesCovering(subject, [rule]).length > 0 ? rule : undefined;
}

function patternFor({ words, rest, text, isPiped }: PlainCommand): string | undefined {
  // The rule would let this part be given any other input, as `echo *` gives `patch` any patch.
  if (isPiped && !isFilter(words)) return undefined;
  const start = everydayStart(words);
  if (start && ![...words, ...rest].some(isOptionThatRuns)) return `${start.join(' ')} *`;
  // In a rule, the command's own `*` would stand for any arguments.
  return rest.length === 0 ? text : undefined;
}

function matches(pattern: PlainCommand, { words, rest, isPiped }: PlainCommand): boolean {
  if (changesTheShell(words) || !pattern.words.every((word, index) => word === words[index]))
    return false;
  // What it would run comes from its input or from the `*`, and so is in no rule.
  if ((isPiped || pattern.rest.length > 0) && runsWhatFollows(words)) return false;
  const further = [...words.slice(pattern.words.length), ...rest];
  return pattern.rest.length > 0 ? !further.some(isOptionThatRuns) : further.length === 0;
}
