import { defused } from './attribution.js';
import { stretch } from './plain.js';
import { masked } from './secrets.js';

const TABLE_ROW = /^> *\|.*\|\s*$/;
const TABLE_RULE = /^> *\|[\s:|-]+\|\s*$/;
/** An IM splits a long message where it likes, and each part of a quote must keep its mark. */
const LINE_CHARS = 1500;

/** Makes a reply fit to leave for an IM, a line at a time, so that it can still be streamed. */
export class ImText {
  private readonly exact = new Set<string>();
  private partial = '';
  private table: string[] = [];

  keepExact(text: string): void {
    for (const line of text.split('\n')) this.exact.add(line);
  }

  push(text: string): string {
    const lines = (this.partial + text).split('\n');
    this.partial = lines.pop()!;
    return lines
      .flatMap((line) => this.take(line))
      .map((line) => `${line}\n`)
      .join('');
  }

  end(): string {
    const lines = [...(this.partial ? this.take(this.partial) : []), ...this.takeTable()];
    this.partial = '';
    return lines.join('\n');
  }

  private take(line: string): string[] {
    if (this.exact.has(line)) return [...this.takeTable(), defused(line)];
    const safe = defused(masked(line));
    if (!TABLE_ROW.test(line)) return [...this.takeTable(), ...wrapped(safe)];
    this.table.push(safe);
    return [];
  }

  /** A phone has no room for a table, and some IMs refuse a message with several. */
  private takeTable(): string[] {
    const rows = this.table.splice(0);
    if (rows.length < 3 || !TABLE_RULE.test(rows[1]!)) return rows.flatMap(wrapped);
    const [heading, , ...body] = rows.map((row) =>
      row
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
    const labelled = (cell: string, column: number): string =>
      heading![column] ? `${heading![column]}: ${cell}` : cell;
    return body.flatMap((cells) => wrapped(`> - ${cells.map(labelled).join('; ')}`));
  }
}

function wrapped(line: string): string[] {
  if (!line.startsWith('> ')) return [line];
  const parts: string[] = [];
  for (let at = 2; at < line.length || parts.length === 0; at += parts.at(-1)!.length - 2) {
    parts.push(`> ${stretch(line, at, LINE_CHARS)}`);
  }
  return parts;
}

/** Splits at line ends where it can, and closes and reopens a fence that a split falls inside. */
export function inMessages(text: string, chars: number): string[] {
  const messages: string[] = [];
  let [message, fence] = ['', ''];
  const lines = text
    .split('\n')
    .flatMap((line) => line.match(new RegExp(`.{1,${Math.floor(chars / 2)}}`, 'gsu')) ?? ['']);
  for (const line of lines) {
    if (message.length + line.length + fence.length + 1 > chars) {
      messages.push((message + fence).trimEnd());
      message = fence && `${fence}\n`;
    }
    message += `${line}\n`;
    if (/^`{3,}$/.test(line) && (!fence || line === fence)) fence = fence ? '' : line;
  }
  return [...messages, message.trimEnd()].filter(Boolean);
}
