import { parse, type Statement, type Word, type WordPart } from 'unbash';

/** A program with its arguments, and nothing else that a shell would act on. */
export interface PlainCommand {
  /** The program gets exactly these, up to the first pattern of file names. */
  readonly words: string[];
  /** The words from that pattern on are as they were written, less their quotes. */
  readonly rest: string[];
  readonly text: string;
  /** It reads what the command before it prints. */
  readonly isPiped: boolean;
}

/** These could hide or reorder what a person reads. */
const UNSEEN = /(?![ \t\n])[\p{C}\p{Z}]/u;
/** The worker's shell may be zsh, so only what means the same there as in Bash is taken. */
const UNQUOTED = /^[\p{L}\p{M}\p{N}_@%+=:,./~^-]*$/u;
const EXPANDING = /^[=~^]|[=:]~/;
const ESCAPING = /\\(["'\\\n]|$)/;

/** Gives every command that the line would run, or nothing unless all of them are plain. */
export function plainCommands(line: string): PlainCommand[] | undefined {
  if (UNSEEN.test(line)) return undefined;
  const script = parse(line);
  if (script.errors?.length) return undefined;
  const found = script.commands.flatMap(commandsIn);
  if (found.length === 0 || !found.every((words) => words !== undefined)) return undefined;
  if (!hasOnlyOperatorsBetween(line, found.flat())) return undefined;
  const commands = found.map((words) =>
    plainCommand(words, /(?<!\|)\|$/.test(line.slice(0, words[0]!.pos).trimEnd())),
  );
  return commands.every((command) => command !== undefined) ? commands : undefined;
}

function commandsIn(node: Statement | Statement['command']): (Word[] | undefined)[] {
  if (node.type === 'Statement') return node.background ? [undefined] : commandsIn(node.command);
  if (node.type === 'AndOr' || node.type === 'Pipeline') return node.commands.flatMap(commandsIn);
  if (node.type !== 'Command' || !node.name || node.prefix.length > 0) return [undefined];
  const words = [node.name, ...node.suffix];
  return [words.every((word) => word.type === 'Word') ? words : undefined];
}

/** The parser forgives errors and skips comments, so whatever it did not report is looked at here. */
function hasOnlyOperatorsBetween(line: string, words: Word[]): boolean {
  const gaps = words.map(({ pos }, index) => line.slice(words[index - 1]?.end ?? 0, pos));
  return (
    gaps.every((gap) => /^\s*((&&|\|\|?|;)\s*)?$/.test(gap)) &&
    /^[\s;]*$/.test(line.slice(words.at(-1)!.end))
  );
}

function plainCommand(words: Word[], isPiped: boolean): PlainCommand | undefined {
  if (!words.every(isPlainWord)) return undefined;
  const pattern = words.findIndex(({ parts }) => parts?.some(({ type }) => type === 'Glob'));
  if (pattern === 0) return undefined;
  const values = words.map(({ value }) => value);
  const rest = pattern < 0 ? [] : values.splice(pattern);
  return { words: values, rest, text: words.map(({ text }) => text).join(' '), isPiped };
}

function isPlainWord({ text, parts }: Word): boolean {
  return !EXPANDING.test(text) && (parts ? parts.every(isPlainPart) : UNQUOTED.test(text));
}

function isPlainPart(part: WordPart): boolean {
  if (part.type === 'Literal') return UNQUOTED.test(part.text) && !part.text.startsWith('~');
  if (part.type === 'Glob') return part.kind !== 'bracket';
  const inside = part.text.slice(1, -1);
  if (ESCAPING.test(inside)) return false;
  return part.type === 'SingleQuoted' || (part.type === 'DoubleQuoted' && !/[$`]/.test(inside));
}
