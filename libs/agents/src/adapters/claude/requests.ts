import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import QuickLRU from 'quick-lru';
import { z } from 'zod';
import type { LocalRequest } from '#protocol';
import { visibleLetters } from '#text';
import type { Screen } from '#tmux';
import type { HookCall, OpenRequest, SessionListener } from '../../contract/index.js';
import type { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { mainInput } from '../../shared/messages/tool-text.js';
import type { PidFiles } from '../../shared/workers/pid-files.js';
import { dialogOn, type Dialog } from './dialog.js';
import { mentions, nextKey, questionIn } from './dialog-keys.js';
import { asksExactly, exactCallOf } from './exact-call.js';
import { claudeKeys } from './keys.js';
import type { ClaudeRecord } from './records.js';
import { hookOutput, requestFor, writesOf } from './request-content.js';
import { openCalls, verdictOf, type ToolCall } from './tool-calls.js';

const Payload = z.object({
  session_id: z.string(),
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
});

interface HeldHook extends HookCall {
  readonly localId: string;
  readonly name: string;
  readonly input: Record<string, unknown>;
  /** This identifies the hook's dialog, once that has appeared. */
  appearance?: number;
}

/** A dialog ignores keys when it has only just appeared. */
const KEY_DELAY_MS = 1000;
const DIALOG_DELAY_MS = 1000;
/** The transcript may lag the screen this long before a dialog is shown as the screen has it. */
const TRANSCRIPT_LAG_MS = 1000;

/**
 * This finds what a waiting worker asks. The registry says that it waits, the pane or a hook says
 * which call it is about, and the transcript has that call whole.
 */
export class ClaudeRequests {
  private readonly hooks = new Set<HeldHook>();
  /**
   * This holds the appearance of each session's dialog that is being denied though only a part of
   * it was seen. Setting a draft aside shows more of it, which must not make it another request.
   */
  private readonly deniedUnseen = new Map<string, number>();
  private readonly lastAsked = new QuickLRU<string, { appearance: number; callId: string }>({
    maxSize: 1000,
  });

  constructor(
    private readonly folder: string,
    private readonly registry: PidFiles,
    private readonly store: JsonlStore<ClaudeRecord>,
    private readonly listener: SessionListener,
  ) {}

  async hold(call: HookCall): Promise<void> {
    const { data } = Payload.safeParse(call.payload);
    if (data) await this.registry.recheck(data.session_id);
    // Where nobody sits at a terminal, a waiting hook might be all that the agent waits for.
    const entry = data && this.registry.worker(data.session_id)?.entry;
    if (!data || entry?.entrypoint !== 'cli' || call.ended.aborted) return call.finish();

    const localId = data.session_id;
    const hook = {
      ...call,
      localId,
      name: data.tool_name,
      input: data.tool_input,
      appearance: this.appearance(localId),
    };
    this.hooks.add(hook);
    call.ended.addEventListener('abort', () => {
      this.hooks.delete(hook);
      this.listener.changed(localId);
    });
    // For a background subagent the dialog waits for the hook, and the desk must not be kept waiting.
    setTimeout(() => hook.appearance ?? hook.finish(), DIALOG_DELAY_MS).unref();
    this.listener.changed(localId);
  }

  /** A "Yes" at the desk leaves the hook running, and it must not be taken for the next dialog's. */
  releaseStaleHooks(localId: string): void {
    const appearance = this.appearance(localId);
    const isWorking = this.registry.worker(localId)?.entry.status === 'busy';
    for (const hook of this.hooks) {
      if (hook.localId !== localId) continue;
      hook.appearance ??= appearance;
      if (hook.appearance === appearance && (appearance !== undefined || isWorking)) continue;
      this.hooks.delete(hook);
      hook.finish();
    }
  }

  find(localId: string, screen: Screen | undefined): OpenRequest | undefined {
    const appearance = this.appearance(localId);
    const path = this.store.get(localId)?.path;
    if (appearance === undefined || !path) return undefined;
    const calls = openCalls(path);
    const hooks = [...this.hooks].filter((hook) => hook.localId === localId);
    const hookFor = (call: ToolCall): HeldHook | undefined => hookOf(call, calls, hooks);
    const dialog = screen && dialogOn(screen);
    const isDeniedUnseen = this.deniedUnseen.get(localId) === appearance;
    const quoted = dialog && !isDeniedUnseen ? callsIn(dialog, calls) : [];
    const call = dialog ? quoted[0] : calls.find(hookFor);
    const hook = call && hookFor(call);

    const isOverdue = Date.now() - appearance > TRANSCRIPT_LAG_MS;
    const last = this.lastAsked.get(localId);
    // The call of the dialog before may read the same, and stays open until the transcript has caught up.
    if (call && call.id === last?.callId && appearance !== last.appearance && !isOverdue)
      return undefined;
    if (call) this.lastAsked.set(localId, { appearance, callId: call.id });
    const request = call
      ? requestFor(`${appearance}-${call.id}`, hook ?? call)
      : dialog &&
        isOverdue &&
        asOnScreen(appearance, { ...dialog, isWhole: dialog.isWhole && !isDeniedUnseen });
    if (!request) return undefined;
    const exact = call && exactCallOf(hook ?? call);
    const isCertain =
      hook || (exact && dialog && quoted.length === 1 && asksExactly(dialog, exact));
    return {
      request,
      exact: isCertain ? exact : undefined,
      writes: call && writesOf(hook ?? call),
      readyAt: hook ? 0 : appearance + KEY_DELAY_MS,
      respond: hook && ((response) => hook.finish(hookOutput(hook, response))),
      nextKey:
        dialog &&
        ((response) => {
          const key = nextKey(dialog, request, response, claudeKeys(this.folder));
          if (dialog.draft && !call && request.partial) this.deniedUnseen.set(localId, appearance);
          else this.deniedUnseen.delete(localId);
          return key;
        }),
      verdict: () => call && verdictOf(call),
    };
  }

  /** Returns when the open dialog appeared. `/model` and the like are dialogs too, but ask nobody. */
  private appearance(localId: string): number | undefined {
    const entry = this.registry.worker(localId)?.entry;
    if (entry?.status !== 'waiting' || entry.waitingFor === 'dialog open') return undefined;
    return entry.statusUpdatedAt ?? entry.updatedAt ?? 0;
  }
}

/** A hook has no call id, and gets the input with defaults filled in and paths resolved. */
function hookOf(call: ToolCall, calls: ToolCall[], hooks: HeldHook[]): HeldHook | undefined {
  const sameTool = ({ name }: { name: string }): boolean => name === call.name;
  const candidates = hooks.filter(sameTool);
  if (candidates.length === 1 && calls.filter(sameTool).length === 1) return candidates[0];
  return candidates.find((hook) => isDeepStrictEqual(requestFor('', hook), requestFor('', call)));
}

/** Several calls can be open at once; the dialog is about the one that it quotes most of, which comes first. */
function callsIn(dialog: Dialog, calls: ToolCall[]): ToolCall[] {
  const quoted = (call: ToolCall): number => {
    const { kind, questions = [] } = requestFor('', call);
    if (kind === 'plan')
      return Number(dialog.options.some(({ label }) => label.includes('manually approve')));
    if (kind === 'question') {
      return Number(
        !!questionIn(dialog, questions) || dialog.options[0]?.label === 'Submit answers',
      );
    }
    // These stay open while their subagent asks.
    if (call.name === 'Agent' || call.name === 'Task') return 0;
    const { file_path: file } = call.input;
    const main =
      typeof file === 'string'
        ? basename(file)
        : (mainInput(call.input) ?? call.name.split('__').at(-1)!);
    return mentions(dialog.body, dialog.isWhole ? main : main.slice(-200)) ? main.length : 0;
  };
  return calls.filter((call) => quoted(call) > 0).sort((a, b) => quoted(b) - quoted(a));
}

function asOnScreen(
  appearance: number,
  { body, isWhole, options }: Dialog,
): LocalRequest | undefined {
  if (!options[0]?.label.startsWith('Yes')) return undefined;
  // How much of a tall dialog is visible changes from one repaint to the next, and it can only be denied.
  const digest = isWhole ? createHash('sha1').update(visibleLetters(body)).digest('hex') : 'part';
  return {
    id: `${appearance}-${digest}`,
    kind: 'permission',
    detail: body,
    partial: !isWhole || undefined,
  };
}
