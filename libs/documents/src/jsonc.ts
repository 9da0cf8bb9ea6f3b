// jsonc-parser's own `modify` drops the comments beside what it deletes and reformats its neighbours.
import {
  createScanner,
  findNodeAtLocation,
  parse,
  parseTree,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type { Edit, Key } from './edit.js';

interface Style {
  readonly newline: string;
  readonly indent: string;
}

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** A space in place of the byte order mark keeps every offset right. */
function unmarked(text: string): string {
  return text.replace(/^\ufeff/, ' ');
}

export function parseJsonc(text: string): { value?: unknown; line?: number } {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(unmarked(text), errors, OPTIONS);
    if (!errors[0]) return { value: value === undefined ? {} : value };
  } catch {
    // The parser recurses, so nesting without end overflows the stack.
  }
  return { line: text.slice(0, errors[0]?.offset ?? 0).split('\n').length };
}

export function editJsonc(text: string, edit: Edit): string {
  const { at, value } = edit;
  const style = {
    newline: text.includes('\r\n') ? '\r\n' : '\n',
    indent: /^([ \t]+)"/m.exec(text)?.[1] ?? '  ',
  };
  const root = parseTree(unmarked(text), [], OPTIONS);
  if (!root) {
    const gap = /\S[^\n]*$/.test(text) ? style.newline : '';
    return editJsonc(`${text}${gap}{}${style.newline}`, edit);
  }
  const node = findNodeAtLocation(root, [...at]);
  if (value === undefined) return node ? without(text, node) : text;
  const key = at.at(-1)!;
  if (node && typeof key === 'string')
    return spliced(text, node.offset, endOf(node), JSON.stringify(value));
  const holder = findNodeAtLocation(root, at.slice(0, -1));
  if (holder) return withMember(text, holder, key, value, style);
  const whole = typeof key === 'number' ? [value] : { [key]: value };
  return editJsonc(text, { at: at.slice(0, -1), value: whole });
}

function withMember(text: string, holder: Node, key: Key, value: unknown, style: Style): string {
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const siblings = holder.children!;
  const [last, close] = [siblings.at(-1), endOf(holder) - 1];
  const isInline = !!last && !text.slice(holder.offset, last.offset).includes('\n');
  const outer = marginAt(text, holder.offset);
  const margin = last ? marginAt(text, last.offset) : outer + style.indent;
  const lead = isInline ? ' ' : style.newline + margin;
  const written = isInline
    ? label + JSON.stringify(value)
    : label + JSON.stringify(value, null, style.indent).replaceAll('\n', lead);
  const next = typeof key === 'number' ? siblings[key] : undefined;
  if (next) return spliced(text, next.offset, next.offset, `${written},${lead}`);
  // After any comment that ends the last member's line, so that it stays with that member.
  const end = text.slice(0, close).trimEnd().length;
  const tail = last || text.slice(end, close).includes('\n') ? '' : style.newline + outer;
  const hasComma = !!last && commaAfter(text, last) !== undefined;
  const start = isInline && !hasComma ? endOf(last) : end;
  const added = spliced(text, start, start, lead + written + (hasComma ? ',' : '') + tail);
  return last && !hasComma ? spliced(added, endOf(last), endOf(last), ',') : added;
}

function without(text: string, node: Node): string {
  const member = node.parent!.type === 'property' ? node.parent! : node;
  const siblings = member.parent!.children!;
  const previous = siblings[siblings.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const rest = own === undefined ? text : spliced(text, own, own + 1, '');
  const [before, after] = [rest.slice(0, member.offset), rest.slice(endOf(member))];
  const lineStart = before.lastIndexOf('\n') + 1;
  const lineEnd = /^[ \t]*\r?\n/.exec(after)?.[0];
  const joined =
    lineEnd && !before.slice(lineStart).trim()
      ? before.slice(0, lineStart) + after.slice(lineEnd.length)
      : own === undefined && before.endsWith(', ')
        ? before.slice(0, -1) + after
        : before + after.replace(/^[ \t]+/, '');
  const dangling = own === undefined && previous ? commaAfter(text, previous) : undefined;
  return dangling === undefined ? joined : spliced(joined, dangling, dangling + 1, '');
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))![0];
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function spliced(text: string, from: number, to: number, insert: string): string {
  return text.slice(0, from) + insert + text.slice(to);
}
