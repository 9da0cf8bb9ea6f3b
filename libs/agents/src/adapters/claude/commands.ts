import { Refusal } from '#phrases';
import { snippet } from '#text';
import { screenText, type Screen } from '#tmux';
import type { CommandResult, Commands, Keyboard, Option } from '../../contract/index.js';
import { resultOnceEnded } from '../../shared/controls/ending.js';
import type { Catalogue } from './catalogue.js';
import { commandSince, type CommandRecord } from './command-records.js';
import { assertDrawn } from './prompt-box.js';

/** This is what the controls need to know of one session, as it is at each call. */
export interface Subject {
  readonly keyboard: Keyboard;
  catalogue(): Promise<Catalogue>;
  readonly transcriptPath: () => string | undefined;
  /** It is `cleared` once its process has gone on to another session. */
  status(): Promise<'idle' | 'busy' | 'cleared' | 'gone'>;
}

/** Any other built-in command opens a dialog or writes settings, or is too new to be known not to. */
const BUILT_IN = new Set(
  `compact clear context rename recap goal loop init review code-review security-review simplify
   verify debug batch run deep-research claude-api insights reload-skills reload-plugins`.split(
    /\s+/,
  ),
);
/** Older versions say only in a description whose a command is. */
const SOURCE = /\s*\((user|project|plugin|managed)\b[^)]*\)$/;

export function claudeCommands(subject: Subject): Commands {
  return {
    list: async () => listed(await subject.catalogue()),
    run: (name, args) => run(name, args, subject),
  };
}

function listed({ commands }: Catalogue): Option[] {
  const isOwn = ({ builtin, source, name, description = '' }: Catalogue['commands'][0]): boolean =>
    !builtin && (!!source || name.includes(':') || SOURCE.test(description));
  // A person's own command takes the place of a built-in one of its name.
  const own = new Set(commands.filter(isOwn).map(({ name }) => name));
  return commands
    .filter((each) => isOwn(each) || (BUILT_IN.has(each.name) && !own.has(each.name)))
    .map(({ name, aliases, description = '', menuDescription = description }) => ({
      name,
      aliases,
      about: menuDescription.replace(SOURCE, ''),
    }));
}

async function run(name: string, args: string, subject: Subject): Promise<CommandResult> {
  assertDrawn((await subject.keyboard.look()).screen);
  const recorded = commandSince(subject.transcriptPath, name);
  const result = async (): Promise<CommandResult | undefined> => {
    const record = recorded();
    if (record) return resultOf(record);
    return name === 'clear' && (await subject.status()) === 'cleared' ? {} : undefined;
  };
  // `/compact` is recorded only when it ends, which can take minutes.
  const taken = await subject.keyboard.enter(
    `/${name} ${args}`.trim(),
    async () => (await result()) ?? ((await subject.status()) === 'busy' ? 'running' : undefined),
    offers(name),
  );
  if (taken !== 'running') return taken;
  return resultOnceEnded(async () => (await subject.status()) === 'busy', result);
}

function resultOf({ startsTurn, output, error }: CommandRecord): CommandResult {
  if (error) throw new Refusal('command-refused', { output: snippet(error, 300) });
  // `/context` draws a grid of coins beside its figures.
  const plain = output?.replace(/\x1b\[[\d;]*m|[⛀-⛿]| \(ctrl\+o[^)]*\)/g, '');
  return { startsTurn, output: plain?.replace(/^\s+/gm, '') };
}

/** The list of completions is the only place where a name starts a row and is followed by a gap. */
export function offers(name: string): (screen: Screen) => boolean {
  return (screen) =>
    screenText(screen)
      .split('\n')
      .some((line) => {
        const [, shown = '', cut] =
          /^(?: {2}[❯ ] | {0,2})\/([^\s…]+)(?:(…)|(?: \(.*?\))? {2}|$)/.exec(line) ?? [];
        return cut ? name.startsWith(shown) : shown === name;
      });
}
