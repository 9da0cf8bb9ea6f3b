import { projectName, type Session } from '#protocol';
import { snippet } from '#text';

type Named = Pick<Session, 'project' | 'name' | 'title' | 'cwd' | 'projectPath'>;
export type Labelled = Named & Pick<Session, 'agent' | 'host' | 'handle' | 'needsId'>;

/** A command reads this as one name. A small number would be a row, and a closing dot is dropped. */
const WORD = /^(?!\d{1,3}$)[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}(?<!\.)$/u;
/** Such a word may also be the start of some session's id. */
const LIKE_AN_ID = /^[\da-f-]+$|^[a-z]+_$/i;
/** These are written without spaces, so a whole title in them looks like one word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** In those, a title up to this length reads as a name, and most likely was given as one. */
const UNSPACED_WORD_CHARS = 6;

/** This matches how every label ends, and so also some text that is none. */
export const LABEL_ENDING = / \([^\s(),]{1,40}, [a-z0-9][\w.:-]{0,170}\)/;

export function isOneWord(name: string): boolean {
  return WORD.test(name);
}

/** A session is called by its name if that is one word, or else by its worktree or its project. */
export function wordFor({ name, title, project, projectPath, cwd }: Named): string {
  const isTitle = name === title && UNSPACED.test(name) && name.length > UNSPACED_WORD_CHARS;
  const words = [isTitle ? '' : name, projectPath ? projectName(cwd) : ''];
  return words.find(isOneWord) ?? project;
}

/** It gives "payments (claude, box2)", with the handle for the host where that would not be enough. */
export function labelOf(session: Labelled): string {
  const { agent, host, handle, needsId } = session;
  const word = wordFor(session);
  const place = needsId === 'always' || !isOneWord(word) ? handle : host;
  return `${snippet(word, 40)} (${agent}, ${place})`;
}

/** It gives what to type for this very session, whatever runs on other hosts. */
export function referenceTo(session: Labelled): string {
  const word = wordFor(session);
  const isEnough = !session.needsId && isOneWord(word) && !LIKE_AN_ID.test(word);
  return isEnough ? `${session.host}:${word}` : session.handle;
}

/** A program holds on to what it was given, while a name can pass to another session. */
export function withId<Each extends Labelled>(session: Each): Each {
  return { ...session, needsId: 'always' };
}

/** A session's title is its name, unless that is only the name of its folder. */
export function titleOf({ name, title, project, cwd }: Named): string {
  const isFolder = name === project || cwd.endsWith(`/${name}`);
  return isFolder ? (title ?? name) : name;
}

/** It gives the project and the title, less what the label says. That may leave nothing. */
export function topicOf(session: Named, chars = 60): string {
  const { project, title } = session;
  const [word, called] = [wordFor(session), titleOf(session)];
  const parts = new Set([project, called === word ? title : called]);
  return [...parts]
    .flatMap((part) => (part && part !== word ? snippet(part, chars) : []))
    .join(' · ');
}

/** This is for a list in which nothing else says what each session is about. */
export function labelAndTopicOf(session: Labelled): string {
  return [labelOf(session), topicOf(session, 40)].filter(Boolean).join(' · ');
}
