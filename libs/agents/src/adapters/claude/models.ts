import { Refusal } from '#phrases';
import { poll } from '#processes';
import { screenText } from '#tmux';
import type { Option, Selector } from '../../contract/index.js';
import { bytesOf } from '../../shared/typing/keys.js';
import { commandSince } from './command-records.js';
import { offers, type Subject } from './commands.js';
import type { ClaudeKeys } from './keys.js';
import { assertDrawn } from './prompt-box.js';

interface Picker {
  /** The option under the cursor has this label. A low pane may not show it. */
  readonly label?: string;
  /** This chooses it without saving it as the user's default. */
  readonly sessionKey?: string;
}

const DOWN = '\x1b[B';
const CURSOR = /^\s*❯ \d+\. (.+?)(?: ✔)?(?: {2}.*)?$/m;
const REPAINT_TIMEOUT_MS = 5000;
/** A dialog ignores a key that comes as it opens. */
const KEY_TIMEOUT_MS = 1200;
const MOST_PRESSES = 40;

/** `/model NAME` would save a default, so the picker is used, and only a key that it says does not. */
export function claudeModels(
  subject: Subject,
  keys: ClaudeKeys,
  current?: string,
): Selector<Option> {
  return {
    async list() {
      const { models } = await subject.catalogue();
      return {
        options: models.map(({ value, description, resolvedModel }) => ({
          name: value,
          about: description?.split(' · ')[0],
          aliases: resolvedModel && value !== 'default' ? [resolvedModel] : undefined,
        })),
        current: models.findLast(
          ({ value, resolvedModel }) => current && [value, resolvedModel].includes(current),
        )?.value,
      };
    },
    async switchTo(name) {
      const { models } = await subject.catalogue();
      const label = models.find(({ value }) => value === name)?.displayName;
      if (!label) throw new Refusal('not-offered', { name });
      await pick(name, label, subject, keys);
    },
  };
}

async function pick(
  name: string,
  label: string,
  { keyboard, transcriptPath }: Subject,
  keys: ClaudeKeys,
): Promise<void> {
  if (!keys.accept || !keys.cancel) throw new Refusal('key-unbound');
  assertDrawn((await keyboard.look()).screen);
  const recorded = commandSince(transcriptPath, 'model');
  const dialog = async (): Promise<string> => {
    const { status, screen } = await keyboard.look();
    return status === 'waiting' ? screenText(screen) : '';
  };
  const look = async (): Promise<Picker | undefined> => pickerIn(await dialog(), keys);

  let picker: Picker | undefined = await keyboard.enter('/model', look, offers('model'));
  // It may have been caught half drawn.
  if (!picker.label) await poll(KEY_TIMEOUT_MS, async () => (picker = await look())?.label);
  const passed = new Set<string>();
  for (
    let presses = 0;
    picker?.label && picker.label !== label && presses < MOST_PRESSES;
    presses++
  ) {
    const from: string = picker.label;
    await keyboard.press(DOWN);
    await poll(KEY_TIMEOUT_MS, async () => (picker = await look())?.label !== from);
    if (picker?.label === from) continue;
    if (picker?.label && passed.has(picker.label)) break;
    passed.add(from);
  }
  if (!picker) throw new Refusal('switch-unseen');
  if (picker.label !== label || !picker.sessionKey) {
    await keyboard.press(keys.cancel);
    const isWhole = picker.label && picker.sessionKey;
    throw isWhole ? new Refusal('not-offered', { name }) : new Refusal('picker-cut');
  }

  // Each key is pressed again only while its own dialog is still there.
  for (let presses = 0; presses < 5 && !recorded(); presses++) {
    const shown = await dialog();
    const isAsked = /Switch model\?[^]*❯ 1\. Yes, switch/.test(shown);
    const now = pickerIn(shown, keys);
    const key = isAsked ? keys.accept : now?.label === label ? now.sessionKey : undefined;
    if (key) await keyboard.press(key);
    await poll(KEY_TIMEOUT_MS, async () => recorded() ?? (await dialog()) !== shown);
    if (!key) await poll(KEY_TIMEOUT_MS, async () => recorded() ?? (await dialog()));
  }
  const result = await poll(REPAINT_TIMEOUT_MS, recorded);
  if (!/^(Set model to|Kept model as)/.test(result?.output ?? ''))
    throw new Refusal('switch-unseen');
}

function pickerIn(text: string, keys: ClaudeKeys): Picker | undefined {
  const shown = text.slice(Math.max(0, text.lastIndexOf('Select model')));
  const words = shown.replace(/\s+/g, ' ');
  const label = CURSOR.exec(shown)?.[1];
  if (!/Select model|this session only|default for new sessions/.test(words)) return undefined;
  const named = /(\S+) to use this session only/.exec(words)?.[1];
  // Older versions save a default only by a key of its own.
  const isPlain = /to confirm · \S+ to set as default for new sessions/.test(words);
  return { label, sessionKey: named ? bytesOf(named) : isPlain ? keys.accept : undefined };
}
