import { Refusal } from '#phrases';
import { poll } from '#processes';
import { snippet, visibleLetters } from '#text';
import { screenText, type Screen } from '#tmux';
import type {
  AgentSession,
  CommandResult,
  Commands,
  Controls,
  Keyboard,
  Mode,
  Option,
  Selector,
  Transcript,
} from '../../contract/index.js';
import { cycleTo } from '../../shared/controls/cycle.js';
import { resultOnceEnded } from '../../shared/controls/ending.js';
import { SHIFT_TAB } from '../../shared/typing/keys.js';
import { MODEL_REFUSED, MODEL_SET, noticesSince } from './chats.js';
import { COMPRESS, customCommands } from './commands.js';
import { hasUsualModeKeys } from './keys.js';
import { compressionOn, hidesDetails, isCompressing, modeOn } from './screen.js';

/** Gemini lists its models only in a dialog. These names stand for whichever is current. */
const MODELS: Option[] = [
  { name: 'auto', about: 'Gemini chooses for each task' },
  { name: 'pro' },
  { name: 'flash' },
  { name: 'flash-lite' },
];

const MODES: Mode[] = [
  { name: 'plan', about: 'Only reads', aliases: ['计划'], rank: 0 },
  {
    name: 'default',
    aliases: ['manual', 'ask', '默认'],
    about: 'Asks before edits and commands',
    rank: 1,
  },
  {
    name: 'auto_edit',
    aliases: ['edits', 'acceptEdits', '编辑'],
    about: 'Edits without asking',
    rank: 2,
  },
  { name: 'yolo', aliases: ['bypass'], about: 'Never asks', rank: 3, bypasses: true },
];

const REPAINT_MS = 1500;
const CTRL_Y = '\x19';
/** A narrow pane shows little more than this of a command's description. */
const ABOUT_LETTERS = 8;

export function geminiControls(
  folder: string,
  session: AgentSession,
  transcript: Transcript,
  keyboard: Keyboard,
): Controls {
  return {
    commands: commandsOf(
      () => [COMPRESS, ...customCommands(folder, session.cwd)],
      transcript,
      keyboard,
    ),
    models: modelsOf(session, transcript, keyboard),
    modes: hasUsualModeKeys(folder) ? modesOf(keyboard) : undefined,
  };
}

function commandsOf(list: () => Option[], transcript: Transcript, keyboard: Keyboard): Commands {
  return {
    list: async () => list(),
    async run(name, args) {
      const { about } = list().find((each) => each.name === name) ?? {};
      const isExact = (screen: Screen): boolean => offers(screen, name, about);
      if (name !== COMPRESS.name) {
        const mark = transcript.mark();
        const isRecorded = (): boolean =>
          transcript.promptsSince(mark).some((typed) => typed.startsWith(`/${name}`));
        await keyboard.enter(`/${name} ${args}`.trim(), isRecorded, isExact);
        return { startsTurn: true };
      }
      if (args) throw new Refusal('command-takes-no-words', { name: `/${name}` });
      return compress(transcript, keyboard, isExact);
    },
  };
}

/** Gemini records an error or an empty note when that is over, and only shows what came of it. */
async function compress(
  transcript: Transcript,
  keyboard: Keyboard,
  isExact: (screen: Screen) => boolean,
): Promise<CommandResult> {
  const mark = transcript.mark();
  const end = (): { type: string; text: string } | undefined =>
    noticesSince(transcript.path, mark).find(({ type, text }) => type === 'error' || !text);
  const isRunning = async (): Promise<boolean> => isCompressing((await keyboard.look()).screen);
  await keyboard.enter(`/${COMPRESS.name}`, async () => !!end() || isRunning(), isExact);
  return resultOnceEnded(isRunning, async () => {
    const { type, text = '' } = end() ?? {};
    if (type === 'error') throw new Refusal('command-refused', { output: snippet(text) });
    const shown = async (): Promise<string | undefined> =>
      compressionOn((await keyboard.look()).screen);
    return type ? { output: await poll(REPAINT_MS, shown) } : undefined;
  });
}

/** The description tells it from a skill's or an extension's command that has taken the name. */
function offers(screen: Screen, name: string, about = ''): boolean {
  const start = visibleLetters(about).slice(0, ABOUT_LETTERS);
  return screenText(screen)
    .split('\n')
    .some((row) => {
      const [, offered, said] = /^ ?(\S+) {2,}(.*)/.exec(row) ?? [];
      return offered === name && visibleLetters(said!).startsWith(start);
    });
}

function modelsOf(
  session: AgentSession,
  transcript: Transcript,
  keyboard: Keyboard,
): Selector<Option> {
  return {
    takesAnyName: true,
    list: async () => ({ options: MODELS, current: session.model }),
    async switchTo(name) {
      const mark = transcript.mark();
      // The last space closes the list of models, in which Enter would choose one.
      const answer = await keyboard.enter(`/model set ${name} `, () =>
        noticesSince(transcript.path, mark).find(
          ({ text }) => MODEL_SET.exec(text)?.[1] === name || MODEL_REFUSED.test(text),
        ),
      );
      if (answer.type === 'error') throw new Refusal('not-offered', { name });
    },
  };
}

function modesOf(keyboard: Keyboard): Selector<Mode> {
  return {
    async list() {
      const { screen } = await keyboard.look();
      if (hidesDetails(screen)) throw new Refusal('mode-hidden');
      return { options: MODES, current: modeOn(screen) };
    },
    // YOLO mode has a key of its own, and Shift-Tab leads out of it.
    switchTo: (name) => cycleTo(name, keyboard, name === 'yolo' ? CTRL_Y : SHIFT_TAB, modeOn),
  };
}
