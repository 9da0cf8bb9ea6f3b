import { applyPatch, structuredPatch, type StructuredPatch } from 'diff';
import { Document, isTable } from '#documents';

/** Takes one edit of a file back. */
export interface Undo {
  readonly patch: StructuredPatch;
  readonly wasAbsent: boolean;
}

export function undoOf(before: string | undefined, after: string): Undo {
  const patch = structuredPatch('', '', after, before ?? '', '', '', { context: 2 });
  return { patch, wasAbsent: before === undefined };
}

/**
 * Finds an earlier text of the file that means the same as `wanted`, with its comments and layout as they
 * were. Edits made by others since are kept. `text` is absent if the file was.
 */
export function earlierText(
  current: string,
  wanted: Document,
  history: Undo[],
  others: Undo[],
): { text: string | undefined } | undefined {
  const undone = (text: string, { patch }: Undo): string | false =>
    applyPatch(text, patch, { fuzzFactor: 2, autoConvertLineEndings: false });
  const candidates: [string | false, Undo][] = [];
  let text = current;
  for (const undo of history) {
    const earlier = undone(text, undo);
    if (earlier !== false) candidates.unshift([(text = earlier), undo]);
  }
  for (const undo of [...others, ...history]) candidates.push([undone(current, undo), undo]);
  const meaning = meaningOf(wanted.value);
  const tried = new Set<string | false>([false]);
  const isMatch = ([each]: [string | false, Undo]): boolean =>
    !tried.has(each) && !!tried.add(each) && meaningIn(wanted.path, each as string) === meaning;
  const [match, undo] = candidates.find(isMatch) ?? [];
  return undo && { text: match === '' && undo.wasAbsent ? undefined : (match as string) };
}

function meaningIn(path: string, text: string): string | undefined {
  try {
    return meaningOf(new Document(path, text).value);
  } catch {
    return undefined;
  }
}

/** The meaning is blind to empty tables and lists, to how hooks are grouped, and to any order but a command's. */
function meaningOf(value: unknown, isOrdered = false): string {
  if (Array.isArray(value)) {
    const parts = value.flatMap((item: unknown) =>
      isTable(item) && Array.isArray(item.hooks)
        ? item.hooks.map((hook: unknown) => meaningOf({ ...item, hooks: hook }))
        : meaningOf(item),
    );
    return parts.length > 0 ? `[${(isOrdered ? parts : parts.sort()).join()}]` : '';
  }
  if (!isTable(value)) return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
  const parts = Object.entries(value).flatMap(([key, each]) => {
    const meaning = meaningOf(each, key === 'args' || key === 'command');
    return meaning ? `${JSON.stringify(key)}:${meaning}` : [];
  });
  return parts.length > 0 ? `{${parts.sort().join()}}` : '';
}
