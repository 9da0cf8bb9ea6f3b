import { processes, workerId, type ProcessInfo } from '#processes';

let known: Promise<ProcessInfo[]> | undefined;

export function ancestors(): Promise<ProcessInfo[]> {
  return (known ??= processes.ancestors(process.pid));
}

/** This process's ancestors are named as workers are, so that an agent running the CLI is recognised. */
export async function ancestry(): Promise<string[]> {
  return (await ancestors()).map(workerId);
}

/** Gives the process that ran this one, and the first process of its terminal if it has one. */
export async function shellAndTerminal(): Promise<string[]> {
  const all = await ancestors();
  const [shell] = all;
  const first = all.findLast(({ terminal }) => terminal && terminal === shell?.terminal);
  return [shell, first].flatMap((each) => (each ? workerId(each) : []));
}
