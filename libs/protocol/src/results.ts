import type { z } from 'zod';

/** Part of a longer list. Over HTTP the items are the body, and the total is `X-Total-Count`. */
export interface Page<Item> {
  readonly items: Item[];
  readonly total: number;
}

export interface FileResult {
  readonly content: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;
  /** A browser saves it under this name. */
  readonly name?: string;
}

/** What an intent gives back. `value` is never set, and only carries its type. */
export interface Result<Value = unknown> {
  readonly form: 'json' | 'list' | 'page' | 'lines' | 'file';
  readonly mediaType: string;
  /** Only the OpenAPI document loads it, since loading zod would slow every command down. */
  readonly schema?: { readonly name: string; load(): Promise<z.ZodType> };
  readonly value?: Value;
}

type Load<Module> = () => Promise<Module>;

function described<Module>(
  form: Result['form'],
  load: Load<Module>,
  name: keyof Module,
): Result<never> {
  const mediaType = form === 'lines' ? 'application/x-ndjson' : 'application/json';
  return {
    form,
    mediaType,
    schema: { name: String(name), load: async () => (await load())[name] as z.ZodType },
  };
}

/** Each of these takes the loader of a module of schemas, and the name of one in it. */
export const gives = {
  json: <Module, Name extends keyof Module>(
    load: Load<Module>,
    name: Name,
  ): Result<z.infer<Module[Name]>> => described('json', load, name),
  list: <Module, Name extends keyof Module>(
    load: Load<Module>,
    name: Name,
  ): Result<z.infer<Module[Name]>[]> => described('list', load, name),
  page: <Module, Name extends keyof Module>(
    load: Load<Module>,
    name: Name,
  ): Result<Page<z.infer<Module[Name]>>> => described('page', load, name),
  /** Each part is a line of JSON. A failure that comes after the first part is the last line. */
  lines: <Module, Name extends keyof Module>(
    load: Load<Module>,
    name: Name,
  ): Result<AsyncIterable<z.infer<Module[Name]>>> => described('lines', load, name),
  file: (mediaType: string): Result<FileResult> => ({ form: 'file', mediaType }),
  /** An object that has no schema of its own. */
  object: <Value extends object>(): Result<Value> => ({
    form: 'json',
    mediaType: 'application/json',
  }),
};

export const coreSchemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');
