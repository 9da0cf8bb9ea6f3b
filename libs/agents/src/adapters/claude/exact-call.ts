import { basename } from 'node:path';
import { visibleLetters } from '#text';
import type { ExactCall } from '../../contract/index.js';
import type { Dialog } from './dialog.js';
import type { ToolCall } from './tool-calls.js';

type Call = Pick<ToolCall, 'name' | 'input'>;

/** Any other input may ask for more than the command, as leaving the sandbox does. */
const PLAIN_INPUT = /^(command|description|timeout|run_in_background)$/;
/** The other tools ask only to reach another directory, to run code or to change the mode. */
const NAMED_TOOL = /^(WebFetch|WebSearch|mcp__[\w-]{1,190})$/;

export function exactCallOf({ name, input }: Call): ExactCall | undefined {
  const { command, file_path: path } = input;
  if (name === 'Bash') {
    const isPlain = Object.keys(input).every(
      (key) => PLAIN_INPUT.test(key) || input[key] === false,
    );
    return isPlain && typeof command === 'string' ? { kind: 'command', command } : undefined;
  }
  if (name === 'Edit' || name === 'Write')
    return typeof path === 'string' ? { kind: 'edits', paths: [path] } : undefined;
  return NAMED_TOOL.test(name) ? { kind: 'tool', tool: name } : undefined;
}

/** A key answers whatever dialog is open, so that must ask about this call and nothing else. */
export function asksExactly({ body, isWhole }: Dialog, exact: ExactCall): boolean {
  const rows = body.split('\n').map(lettersOf);
  if (exact.kind === 'tool') return isWhole && /^(Fetch|Tooluse)/.test(rows[0]!);
  if (exact.kind === 'edits') {
    const file = /.*Doyouwantto(?:create|overwrite|makethiseditto)(.*)\?$/.exec(rows.join(''))?.[1];
    return file === lettersOf(basename(exact.paths[0]!));
  }
  return isWhole && rows[0] === 'Bashcommand' && fillsRows(lettersOf(exact.command), rows.slice(1));
}

function fillsRows(text: string, rows: string[]): boolean {
  return rows.some((_, first) => {
    let run = '';
    return rows.slice(first).some((row) => (run += row) === text);
  });
}

function lettersOf(text: string): string {
  return visibleLetters(text.replaceAll('│', ''));
}
