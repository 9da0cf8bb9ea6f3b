// Puts a step in front of the user's own status line, which keeps a copy of its input for the host-agent.
import type { StatusLine } from '#agents';
import { isTable, type Document } from '#documents';
import { shellQuoted } from '#processes';

/**
 * A status line is drawn many times in a turn, so this starts no Node. Whatever fails, it passes its
 * input on. Input with quotas has a file of its own, since they go missing from it after an error.
 */
const KEEP_COPY = [
  'input=$(cat)',
  'id=${input#*\\"session_id\\":\\"}',
  'id=${id%%\\"*}',
  'case $input in *\\"rate_limits\\"*) kind=quotas;; *) kind=plain;; esac',
  'case $id in ""|*[!0-9a-f-]*) ;; *) (umask 077 && printf %s "$input" >"$1/$id.$$" && mv -f "$1/$id.$$" "$1/$id.$kind") 2>/dev/null;; esac',
  'printf "%s\\n" "$input"',
].join('; ');
const NAME = 'agentmesh-status-line';
/** The step ends with its folder, which is one word of the shell. */
const STEP = new RegExp(String.raw`sh -c '[^']*' ${NAME} (?:'[^']*'|\\.|[^\s'|;&<>()])+`, 'g');

export function withStatusLine(
  settings: Document,
  { setting }: StatusLine,
  folder: string,
): Document {
  const [own, step] = [
    settings.get([setting]),
    `sh -c '${KEEP_COPY}' ${NAME} ${shellQuoted(folder)}`,
  ];
  if (own === undefined)
    return settings.edited({
      at: [setting],
      value: { type: 'command', command: `${step} >/dev/null` },
    });
  if (!isTable(own) || typeof own.command !== 'string' || !own.command.trim()) return settings;
  // The user's command stays in the shell that it was written for, and may end in a comment.
  return settings.edited({ at: [setting, 'command'], value: `${step} | (\n${own.command}\n)` });
}

export function withoutStatusLine(settings: Document, { setting }: StatusLine): Document {
  const command = String(settings.get([setting, 'command']));
  // The step passes its input on, so `cat` can take its place in whatever the user has built around it.
  const rest = command.replace(STEP, 'cat');
  if (rest === command) return settings;
  if (rest === 'cat >/dev/null') return settings.edited({ at: [setting] });
  const own = /^cat \| \(\n([^]*)\n\)$/.exec(rest)?.[1];
  return settings.edited({ at: [setting, 'command'], value: own ?? rest });
}
