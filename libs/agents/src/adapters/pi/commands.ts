import { z } from 'zod';
import { Refusal } from '#phrases';
import type { Commands, Option, Transcript, WorkerAccess } from '../../contract/index.js';
import { ListedOption, type ScriptLink } from '../../shared/installing/script-link.js';
import type { ExtensionCommand } from './extension-commands.js';

const COMPACT: Option = { name: 'compact', about: 'Manually compact the session context' };
/** Typed, these run Pi's own command, whatever else has the name. */
const BUILT_IN =
  `settings scoped-models model export import share copy name session changelog hotkeys
  fork clone tree login logout new compact reload debug arminsayshi dementedelves resume quit`.split(
    /\s+/,
  );

const Listed = z.array(ListedOption.extend({ source: z.string() }));

/**
 * Pi expands a template or a skill only when it is typed. An extension's command is left out, since it
 * can do anything and leaves no record of having run.
 */
export function piCommands(
  extension: ScriptLink<ExtensionCommand>,
  worker: WorkerAccess,
  transcript: () => Transcript | undefined,
): Commands {
  const { keyboard } = worker;
  return {
    async list() {
      const listed = Listed.parse(await extension.demand({ kind: 'list-commands' }));
      const isPrompt = ({ source }: { source: string }): boolean =>
        source === 'prompt' || source === 'skill';
      const taken = new Set([
        ...BUILT_IN,
        ...listed.filter((each) => !isPrompt(each)).map(({ name }) => name),
      ]);
      const typed = keyboard ? listed.filter(({ name }) => !taken.has(name)) : [];
      return [COMPACT, ...typed.map(({ name, about }) => ({ name, about }))];
    },

    async run(name, args) {
      if (name === COMPACT.name) {
        worker.begin();
        return extension.start({ kind: 'compact', focus: args });
      }
      if (!keyboard) throw new Refusal('not-taking-keys');
      const line = `/${name} ${args}`.trim();
      const mark = transcript()?.mark() ?? 0;
      await keyboard.enter(line, () =>
        transcript()
          ?.promptsSince(mark)
          .find((prompt) => prompt !== line),
      );
      return { startsTurn: true };
    },
  };
}
