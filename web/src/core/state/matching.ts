import { fold, type Session } from '#protocol';

/** Every word must be somewhere in what the board shows of the session. */
export function matcherFor(query: string): (session: Session) => boolean {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return ({ id, handle, name, title, project, owner, agent, branch, task }) => {
    if (words.length === 0) return true;
    const text = [id, handle, name, title, project, owner, agent, branch, task]
      .join(' ')
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };
}
