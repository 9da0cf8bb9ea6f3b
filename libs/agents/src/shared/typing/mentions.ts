// Each agent has its own idea of where `@path` begins and ends. These follow their parsers.

/** Each form is looked for separately, so a bare one counts even inside a quoted one. */
const CLAUDE_FORMS = [/(?<![\w\\])@"([^"]+)"/g, /(?<![\w\\])@(?!")(\S+)\b/g];
const GEMINI_MENTION =
  /(?<!\\)@(?:"([^"\n\r]*)"|((?:\\.|[^ \t\n\r,;!?()[\]{}."'`]|\.(?!$|[ \t\n\r]))+))/g;
const GEMINI_LINES = /(?<=.)(:\d+(:\d+)?(-\d+(:\d+)?)?:?|#L?\d+(-(#?L)?\d+)?)$/i;

/** Returns the paths that Claude Code attaches for a text. Whatever follows a `#` chooses lines. */
export function claudeMentions(text: string): string[] {
  const matches = CLAUDE_FORMS.flatMap((form) => [...text.matchAll(form)]);
  const paths = matches
    .sort((a, b) => a.index - b.index)
    .map(([, path]) => path!.replace(/(?<=.)#.*/s, '').trim());
  return [...new Set(paths)];
}

/** Does the same for Gemini CLI, and for Qoder CLI, which is built on it. An `@` inside a word counts. */
export function geminiMentions(text: string): string[] {
  const paths = [...text.matchAll(GEMINI_MENTION)].map(([, quoted, bare]) =>
    (quoted ?? bare!).replace(/\\(.)/g, '$1').replace(GEMINI_LINES, ''),
  );
  return [...new Set(paths)].filter(Boolean);
}

/** Returns the text in a form for which none of those agents attaches anything. */
export function withoutMentions(text: string): string {
  return text.replaceAll('@', '\\@');
}
