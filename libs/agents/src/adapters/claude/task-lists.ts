import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Todo } from '#protocol';
import { todosIn } from '../../shared/messages/todos.js';

/** A list keeps its finished tasks, so only this many of the newest are read. */
const MOST_FILES = 200;

/** `TaskCreate` and `TaskUpdate` record one change each, and only `tasks/<session>/` has the whole list. */
export class TaskLists {
  private readonly lists = new Map<string, { revision: string; todos?: Todo[] }>();

  constructor(private readonly folder: string) {}

  /** The files are read again only when the revision differs from the last one given. */
  of(localId: string, revision: string): Todo[] | undefined {
    if (this.lists.get(localId)?.revision !== revision) {
      const todos = todosIn(tasksIn(join(this.folder, localId)));
      this.lists.set(localId, { revision, todos: todos?.length ? todos : undefined });
    }
    return this.lists.get(localId)!.todos;
  }

  forget(localId: string): void {
    this.lists.delete(localId);
  }
}

function tasksIn(folder: string): unknown[] | undefined {
  return ifReadable(() => readdirSync(folder))
    ?.filter((name) => /^\d+\.json$/.test(name))
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
    .slice(-MOST_FILES)
    .map((name) => ifReadable((): unknown => JSON.parse(readFileSync(join(folder, name), 'utf8'))));
}

/** Most sessions have no list, and a task may be half written or just deleted. */
function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
