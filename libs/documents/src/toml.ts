// toml-patch takes the comments above a heading for the end of the table before it, so it would
// delete them with that table, or write below them. Whole lines are therefore edited here.
import { parse, parseDocument, patch, stringify } from '@decimalturn/toml-patch';
import { isTable, type Edit, type Key, type Table } from './edit.js';

/** A heading with its pairs, or one pair. Lines count from 0, and `to` is past the last. */
interface Span {
  readonly at: Key[];
  readonly from: number;
  readonly to: number;
}

interface Section extends Span {
  readonly pairs: Span[];
}

/** What is needed of the library's syntax tree, whose types it does not export. */
interface Block {
  readonly type: string;
  readonly loc: Record<'start' | 'end', { line: number }>;
  readonly key: { value: string[]; item: { value: string[] } };
  readonly items: Block[];
}

const INLINE = { inlineTableStart: 0, bracketSpacing: false };

export function parseToml(text: string): { value?: unknown; line?: number } {
  try {
    return { value: parse(text) };
  } catch (error) {
    return { line: (error as { line?: number }).line };
  }
}

/** `wanted` is the whole document as it is to be. */
export function editToml(text: string, edit: Edit, wanted: Table): string {
  const { at, value } = edit;
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = text.slice(mark.length).match(/.*?\n|.+/gs) ?? [];
  const sections = sectionsOf(text);
  const holder = at.slice(0, -1);
  const isWithinLine = sections.some(
    ({ at: { length }, pairs }) =>
      pairs.some((pair) => startsWith(holder, pair.at)) ||
      (value !== undefined &&
        pairs.some((pair) => startsWith(pair.at, length < holder.length ? holder : at))),
  );
  if (isWithinLine) return patch(text, wanted);
  if (value === undefined) return mark + without(lines, sections, at).join('');
  const { line, added } = addition(sections, edit, lines.length);
  const before = lines.slice(0, line).join('');
  const gap = before && !before.endsWith('\n') ? newline : '';
  const written = (before ? added : added.trimStart()).replaceAll('\n', newline);
  return mark + before + gap + written + lines.slice(line).join('');
}

function without(lines: string[], sections: Section[], at: readonly Key[]): string[] {
  const doomed = sections.flatMap((section): Span[] =>
    startsWith(section.at, at)
      ? [section]
      : section.pairs.filter((pair) => startsWith(pair.at, at)),
  );
  return doomed.reduceRight((rest, { from, to }) => {
    const leavesTwoGaps = rest[from - 1]?.trim() === '' && !rest[to]?.trim();
    return [...rest.slice(0, leavesTwoGaps ? from - 1 : from), ...rest.slice(to)];
  }, lines);
}

function addition(
  sections: Section[],
  { at, value }: Edit,
  end: number,
): { line: number; added: string } {
  const [holder, key] = [at.slice(0, -1), at.at(-1)!];
  const isElement = typeof key === 'number';
  const own = sections.find(
    (each) => each.at.length === holder.length && startsWith(each.at, holder),
  );
  if (own && !isTable(value)) return { line: own.to, added: stringify({ [key]: value }, INLINE) };
  const [name, table] = isTable(value)
    ? [isElement ? holder : at, value]
    : [holder, { [key]: value }];
  const dotted = name
    .map((part) => (/^[\w-]+$/.test(String(part)) ? part : JSON.stringify(part)))
    .join('.');
  const added = `${isElement ? `[[${dotted}]]` : `[${dotted}]`}\n${stringify(table, INLINE)}`;
  const next = isElement ? sections.find((each) => startsWith(each.at, at)) : undefined;
  if (next) return { line: next.from, added: `${added}\n` };
  return {
    line: sections.findLast((each) => each.at[0] === at[0])?.to ?? end,
    added: `\n${added}`,
  };
}

/** The first has the pairs that come before any heading. */
function sectionsOf(text: string): Section[] {
  const { cst } = parseDocument(text) as unknown as { cst: Block[] };
  const section = (at: Key[], blocks: Block[], from: number, to: number): Section => {
    const pairs = blocks
      .filter(({ type }) => type === 'KeyValue')
      .map(({ key, loc }) => ({
        at: [...at, ...key.value],
        from: loc.start.line - 1,
        to: loc.end.line,
      }));
    return { at, pairs, from, to: pairs.at(-1)?.to ?? to };
  };
  /** The index of the latest element of each list of tables. */
  const latest = new Map<string, number>();
  const headed = cst
    .filter(({ type }) => type === 'Table' || type === 'TableArray')
    .map(({ type, key, items, loc }) => {
      const at = key.item.value.reduce<Key[]>((above, part, depth, { length }) => {
        const id = JSON.stringify([...above, part]);
        if (type === 'TableArray' && depth === length - 1)
          latest.set(id, (latest.get(id) ?? -1) + 1);
        return latest.has(id) ? [...above, part, latest.get(id)!] : [...above, part];
      }, []);
      return section(at, items, loc.start.line - 1, loc.start.line);
    });
  return [section([], cst, 0, 0), ...headed];
}

function startsWith(path: readonly Key[], start: readonly Key[]): boolean {
  return start.every((key, depth) => path[depth] === key);
}
