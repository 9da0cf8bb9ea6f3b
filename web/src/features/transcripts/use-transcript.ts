import { onScopeDispose, ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue';
import { readMessages } from '#features/transcripts';
import { phrase } from '#phrases';
import type { Message, MessagePage, Session } from '#protocol';
import { api } from '../../core/hub/api.js';
import { onConnect, onHub, tell } from '../../core/hub/socket.js';
import { explain } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';

const PAGE = 50;
/** The page holds no more than this, however long the session runs or far it is scrolled. */
const WINDOW = 200;

interface Transcript {
  readonly messages: ShallowRef<Message[]>;
  readonly hasEarlier: Ref<boolean>;
  readonly hasLater: Ref<boolean>;
  readonly failure: Ref<string>;
  readonly loadLatest: () => Promise<void>;
  readonly loadEarlier: () => Promise<void>;
  readonly loadLater: () => Promise<void>;
}

/** The window onto the transcript opens at `found`, and follows the end while `isFollowing`. */
export function useTranscript(
  session: () => Session,
  isFollowing: Ref<boolean>,
  found?: string,
): Transcript {
  const { id } = session();
  const messages = shallowRef<Message[]>([]);
  const hasEarlier = ref(false);
  const hasLater = ref(false);
  const failure = ref('');
  /** The messages below the window are fetched again by these ids. */
  let laterIds: string[] = [];
  /** It is true from opening in the middle until the end is reached, since what lies between is unknown. */
  let isDetached = !!found;
  let cursor: string | undefined;
  let loading: Promise<void> | undefined;

  const fetchPage = (last: number, before?: string, from?: string): Promise<MessagePage> =>
    api.call(readMessages, { session: id, last, before, from });

  function show(all: Message[], keep: 'start' | 'end'): void {
    const extra = Math.max(0, all.length - WINDOW);
    if (keep === 'start')
      laterIds = [...all.slice(WINDOW).map((message) => message.id), ...laterIds];
    else hasEarlier.value ||= extra > 0;
    messages.value = keep === 'start' ? all.slice(0, WINDOW) : all.slice(extra);
    hasLater.value = isDetached || laterIds.length > 0;
  }

  function replace(page: MessagePage): void {
    [laterIds, cursor, hasEarlier.value] = [[], page.cursor, page.earlier];
    show(page.messages, 'end');
  }

  /** It starts at the cursor, so that a reconnection neither misses a message nor repeats one. */
  function follow(): void {
    if (cursor === undefined) return;
    // A new feed reports a failure again, if that lasts.
    failure.value = '';
    tell('transcript.follow', { session: id, after: cursor }).catch(
      (error: unknown) => (failure.value = explain(error)),
    );
  }

  const oneAtATime = (work: () => Promise<void>) => (): Promise<void> =>
    (loading ??= work()
      .then(
        () => void (failure.value = ''),
        (error: unknown) => void (failure.value = explain(error)),
      )
      .finally(() => (loading = undefined)));

  async function latest(): Promise<void> {
    // What the old feed still sends would be counted twice.
    [cursor, isDetached] = [undefined, false];
    await tell('transcript.unfollow', {});
    replace(await fetchPage(PAGE));
    follow();
  }

  async function earlier(): Promise<void> {
    const first = messages.value[0];
    const page = await fetchPage(PAGE, first?.id);
    if (messages.value[0] !== first) return;
    hasEarlier.value = page.earlier;
    show([...page.messages, ...messages.value], 'start');
  }

  async function around(message: string): Promise<void> {
    const [above, below] = await Promise.all([
      fetchPage(PAGE, message),
      fetchPage(PAGE, undefined, message),
    ]);
    hasEarlier.value = above.earlier;
    showDetached(above.messages, below);
  }

  function showDetached(above: Message[], below: MessagePage): void {
    [laterIds, isDetached] = [[], below.messages.length === PAGE];
    show([...above, ...below.messages], 'end');
    if (isDetached) return;
    cursor = below.cursor;
    follow();
  }

  async function later(): Promise<void> {
    if (isDetached)
      return showDetached(
        messages.value.slice(0, -1),
        await fetchPage(PAGE, undefined, messages.value.at(-1)!.id),
      );
    if (laterIds.length <= PAGE) return latest();
    const page = await fetchPage(PAGE, laterIds[PAGE]);
    laterIds = laterIds.slice(PAGE);
    show([...messages.value, ...page.messages], 'end');
  }

  onHub('messages', (page) => {
    if (page.session !== id || cursor === undefined) return;
    failure.value = '';
    if (!page.continues) return replace(page);
    // A second feed may have been started while a page of the first was on its way.
    if (page.after !== cursor) return follow();
    cursor = page.cursor;
    if (hasLater.value) laterIds.push(...page.messages.map((message) => message.id));
    else show([...messages.value, ...page.messages], isFollowing.value ? 'end' : 'start');
  });

  onHub('transcript.failed', ({ session: followed, reason }) => {
    if (followed === id) failure.value = voice.value.tell(phrase('transcript-stuck'), reason);
  });

  const loadLatest = oneAtATime(latest);
  // A message can be gone by the time that its link is followed.
  const open = found ? oneAtATime(() => around(found).catch(latest)) : loadLatest;
  const resume = (): void => {
    if (cursor !== undefined) follow();
    else if (!isDetached) void loadLatest();
  };
  onConnect(resume);
  watch(
    () => session().lastSeenAt,
    (offline) => offline ?? resume(),
  );
  onScopeDispose(() => void tell('transcript.unfollow', {}));
  void open();
  return {
    messages,
    hasEarlier,
    hasLater,
    failure,
    loadLatest,
    loadEarlier: oneAtATime(earlier),
    loadLater: oneAtATime(later),
  };
}
