import type { Language } from '#protocol';
import { oneLine } from '#text';

/** `{name}` stands for a value. A refusal has the HTTP status 409 unless it gives another. */
export type Translation = readonly [english: string, chinese: string, status?: number];
export type PhraseTable = Readonly<Record<string, Translation>>;

type NamesIn<Template> = Template extends `${string}{${infer Name}}${infer Rest}`
  ? Name | NamesIn<Rest>
  : never;

/** A key comes with a value for each name in its phrase, so forgetting one does not compile. */
export type KeyAndValues<Table extends PhraseTable, Key extends keyof Table> = [
  NamesIn<Table[Key][0]>,
] extends [never]
  ? [key: Key]
  : [key: Key, values: Record<NamesIn<Table[Key][0]>, string | number>];

/** Values are put on one line, so that none can pass for a line of the hub's own. */
export function translate(
  language: Language,
  [english, chinese]: Translation,
  values: Record<string, string | number> = {},
): string {
  return (language === 'zh' ? chinese : english).replace(/\{(\w+)\}/g, (_, name: string) =>
    oneLine(String(values[name] ?? '')),
  );
}
