// Each agent has its own idea of where `@path` begins and ends. These functions follow their parsers.

/** Each form is looked for separately, so a bare one counts even inside a quoted one. */
const EXACT_FORMS = [/(?<![\w\\])@"([^"]+)"/g, /(?<![\w\\])@(?!")(\S+)\b/g];
const SEARCHED_FORM =
  /(?<!\\)@(?:"([^"\n\r]*)"|((?:\\.|[^ \t\n\r,;!?()[\]{}."'`]|\.(?!$|[ \t\n\r]))+))/g;
const LINE_RANGE = /(?<=.)(:\d+(:\d+)?(-\d+(:\d+)?)?:?|#L?\d+(-(#?L)?\d+)?)$/i;

/** This follows Claude Code. Whatever follows a `#` chooses lines. */
export function exactMentions(text: string): string[] {
  const matches = EXACT_FORMS.flatMap((form) => [...text.matchAll(form)]);
  return matches
    .sort((a, b) => a.index - b.index)
    .map(([, path]) => path!.replace(/(?<=.)#.*/s, '').trim());
}

/** This follows Gemini CLI, and Qoder CLI, which is built on it. An `@` inside a word counts. */
export function searchedMentions(text: string): string[] {
  const paths = [...text.matchAll(SEARCHED_FORM)].map(([, quoted, bare]) =>
    (quoted ?? bare!).replace(/\\(.)/g, '$1').replace(LINE_RANGE, ''),
  );
  return paths.filter(Boolean);
}
