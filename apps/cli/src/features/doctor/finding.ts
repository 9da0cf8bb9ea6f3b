/** `absent` is for something optional that is not set up. */
export type Finding = { check: string; detail: string } & (
  { state: 'ok' } | { state: 'absent' | 'failed'; remedy: string }
);

export function ok(check: string, detail: string): Finding {
  return { check, state: 'ok', detail };
}

export function absent(check: string, detail: string, remedy: string): Finding {
  return { check, state: 'absent', detail, remedy };
}

export function failed(check: string, detail: string, remedy: string): Finding {
  return { check, state: 'failed', detail, remedy };
}

/** A refusal's first sentence is its cause, and the rest its remedy. */
export function refused(
  check: string,
  error: unknown,
  otherwise = 'See `agentmesh service logs`.',
): Finding {
  const [, cause, remedy] = /^(.*?[.?]) ([A-Z`].*)$/s.exec((error as Error).message) ?? [];
  return failed(check, cause ?? (error as Error).message, remedy ?? otherwise);
}
