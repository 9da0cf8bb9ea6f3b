import type { LocalRequest, RequestSubject, Response } from '#protocol';

/** An edit has the absolute path of every file that it would write, move or delete. */
export type ExactCall =
  | Exclude<RequestSubject, { kind: 'edits' }>
  | { readonly kind: 'edits'; readonly paths: readonly string[] };

export interface OpenRequest {
  readonly request: LocalRequest;
  /** It is present only if the agent's own data gives the call, and approving allows nothing more. */
  readonly exact?: ExactCall;
  /** It would write these files whole. `shown` is the part of `detail` that gives each as new. */
  readonly writes?: readonly { path: string; content: string; shown: string }[];
  /** The dialog ignores keys until this time. */
  readonly readyAt: number;
  /** Answers without the keyboard. It is absent when the agent offers no such channel just now. */
  readonly respond?: (response: Response) => void;
  /** Returns the one next thing to write to this screen, or throws a Refusal if no key responds so. */
  readonly nextKey?: (response: Response) => string;
  /** Returns what the agent has recorded of the outcome so far. */
  verdict(): 'accepted' | 'refused' | undefined;
}

export interface HookCall {
  readonly payload: unknown;
  /** Ends the hook, which prints this. With nothing, the agent goes on as if there were no hook. */
  readonly finish: (output?: string) => void;
  /** Fires when the hook has ended, for whatever reason. */
  readonly ended: AbortSignal;
}
