import {
  createSharedComposable,
  useEventListener,
  useMutationObserver,
  useTimeoutFn,
} from '@vueuse/core';
import { onScopeDispose, ref, watch, type Ref } from 'vue';

/** This is longer than it takes to notice a change and hold back a click. */
const STEADY_MS = 500;

interface Place {
  readonly onScreen: string;
  /** Scrolling leaves this as it is, and a person who scrolls knows that things move. */
  readonly inPage: string;
  /** It is true beneath a dialog, and in a tab that is not on show. */
  readonly isCovered: boolean;
}

/** Each function in the set is called in every frame in which something may have moved. */
const useLayoutListeners = createSharedComposable(() => {
  const listeners = new Set<() => void>();
  const callAll = (): void => listeners.forEach((listener) => listener());
  let frame = 0;
  const inNextFrame = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(callAll);
  };
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  useMutationObserver(document.body, inNextFrame, everything);
  useEventListener(window, ['scroll', 'resize'], inNextFrame, { capture: true, passive: true });
  useEventListener(document, 'visibilitychange', callAll);
  inNextFrame();
  return listeners;
});

/**
 * An element is steady once it has been on show, in one place and beside the same `subject`, for so
 * long that a click on it was aimed at it. `look` brings that up to this instant.
 */
export function useSteady(
  element: () => HTMLElement | null,
  subject: () => unknown,
): { isSteady: Ref<boolean>; look: () => void } {
  const isSteady = ref(false);
  const settling = useTimeoutFn(() => (isSteady.value = true), STEADY_MS, { immediate: false });
  let before: Place | undefined;

  function look(): void {
    const now = placeOf(element()!);
    const hasMoved = now.onScreen !== before?.onScreen && now.inPage !== before?.inPage;
    if (hasMoved || now.isCovered !== before?.isCovered) {
      isSteady.value = false;
      if (now.isCovered) settling.stop();
      else settling.start();
    }
    before = now;
  }

  const listeners = useLayoutListeners().add(look);
  onScopeDispose(() => listeners.delete(look));
  watch(subject, () => ((before = undefined), look()), { flush: 'post' });
  return { isSteady, look };
}

function placeOf(element: HTMLElement): Place {
  const { x, y } = element.getBoundingClientRect();
  let [top, height] = [y, 0];
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    top += outer.scrollTop;
    // A page that shrinks, or that follows its end, scrolls by itself.
    height += outer.scrollHeight;
  }
  return {
    onScreen: [x, y].map(Math.round).join(),
    inPage: [x, top, height].map(Math.round).join(),
    isCovered: document.hidden || getComputedStyle(element).pointerEvents === 'none',
  };
}
