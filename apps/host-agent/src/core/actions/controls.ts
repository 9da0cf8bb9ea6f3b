import { Obstructed, type Controls, type Keyboard } from '#agents';
import { phrase, Refusal } from '#phrases';
import { workerId } from '#processes';
import { OPTION_NAME, type Option, type Outcome } from '#protocol';
import { snippet } from '#text';
import { checkedLaunch } from '../launch/launch-checks.js';
import type { Origins } from '../launch/origins.js';
import type { Located } from '../sessions/inventory.js';
import type { Attempt, Queued } from './performer.js';
import { capturePane, recheckPinned, type Pin } from './pinning.js';
import { typeIntoPane, type TypingServices } from './typing.js';

type Services = TypingServices & { readonly origins: Origins };

/** Listing has no effect, so an adapter that would have one then is stopped. */
const READING: Attempt = {
  begin() {
    throw new Error('A list of choices must have no effect.');
  },
  retract() {},
};

export function controlsOf(located: Located, services: Services, attempt = READING): Controls {
  const { source, session, pane, isStarting } = located;
  const { localId, process, cwd, uncontrolled, embedded } = session;
  if (!process || isStarting || uncontrolled || embedded) return {};
  const controls = source.controls?.(localId, {
    begin: () => attempt.begin(),
    async launch(words) {
      const origin = await services.origins.of(located);
      return checkedLaunch(words(origin.args), cwd, origin);
    },
    keyboard: pane && keyboardOf({ localId, worker: workerId(process) }, services, attempt),
  });
  return controls ?? {};
}

/** Uses the controls of an idle worker. Whatever is in the way makes the action wait. */
export async function withControls(
  pin: Pin,
  services: Services,
  attempt: Attempt,
  use: (controls: Controls, located: Located) => Promise<Outcome | Queued>,
): Promise<Outcome | Queued> {
  const located = await recheckPinned(services.inventory, pin);
  const { status } = located.session;
  if (status !== 'idle')
    return { state: 'waiting', reason: phrase(status === 'waiting' ? 'wait-dialog' : 'wait-busy') };
  try {
    return await use(controlsOf(located, services, attempt), located);
  } catch (error) {
    if (!(error instanceof Obstructed)) return failureOf(error);
    attempt.retract();
    const { reason } = error;
    const { obstacles } = services.watcher;
    // The hub tries again once the obstacle has gone, which is at the next sweep unless more is known.
    if (!obstacles.of(pin.localId))
      obstacles.raise(pin.localId, { reason, status, isCleared: async () => true });
    return { state: 'waiting', reason };
  }
}

/** These refusals are the agent's own word on how it ended, so the result is known. */
const DEFINITE = [
  'not-offered',
  'picker-cut',
  'command-not-offered',
  'command-refused',
  'draft-in-the-way',
];

export function failureOf(error: unknown): Outcome {
  if (!(error instanceof Refusal) || !DEFINITE.includes(error.reason.key)) throw error;
  return { state: 'failed', reason: error.reason };
}

/** An agent's list may hold anything, such as a command file with a space in its name. */
export function fitToShow<
  Each extends { name: string; about?: string; aliases?: readonly string[] },
>(options: readonly Each[]): (Each & Option)[] {
  return options
    .filter(({ name }) => OPTION_NAME.test(name))
    .slice(0, 2000)
    .map((each) => ({
      ...each,
      about: each.about && snippet(each.about),
      aliases: each.aliases?.filter((alias) => alias.length <= 120).slice(0, 20),
    }));
}

function keyboardOf(pin: Pin, services: Services, attempt: Attempt): Keyboard {
  const { inventory } = services;
  let hasPressed = false;
  return {
    async look() {
      const view = await capturePane(inventory, pin);
      if (!view.unreachable) return view;
      throw hasPressed ? new Refusal('not-taking-keys') : new Obstructed(view.unreachable);
    },
    async press(bytes) {
      attempt.begin();
      hasPressed = true;
      await inventory.locate(pin.localId).pane!.write(bytes);
    },
    async enter<Found>(
      text: string,
      evidence: () => Found | undefined | Promise<Found | undefined>,
      isExact?: Parameters<Keyboard['enter']>[2],
    ): Promise<Found> {
      const { adapter, source } = inventory.locate(pin.localId);
      if (!adapter.typing) throw new Refusal('not-taking-keys');
      let found: Found | undefined;
      const begin = (): (() => Promise<Outcome | undefined>) => {
        attempt.begin({ ...pin, text, mark: source.transcript(pin.localId)?.mark() ?? 0 });
        return async () => {
          found = await evidence();
          return found ? { state: 'done', reason: phrase('delivered') } : undefined;
        };
      };
      const { state, reason } = await typeIntoPane(
        { ...pin, text, isExact, begin },
        services,
        adapter.typing,
      );
      if (state === 'waiting' && !hasPressed) throw new Obstructed(reason);
      if (state !== 'done') throw Refusal.from(reason);
      hasPressed = true;
      return found!;
    },
  };
}
