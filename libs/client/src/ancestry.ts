import { processes, workerId } from '#processes';

let known: Promise<string[]> | undefined;

/** This process's ancestors, named as workers are, so that an agent running the CLI is recognised. */
export function ancestry(): Promise<string[]> {
  return (known ??= processes.ancestors(process.pid).then((ancestors) => ancestors.map(workerId)));
}
