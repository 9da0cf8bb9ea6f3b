import type { Step } from '#protocol';
import { declarationOf } from '#registry/actions';

/** Steps are packed to be stored or sent to a client, and unpacked since a host gets one alone. */
export function withSharedContent(steps: Step[], direction: 'pack' | 'unpack'): Step[] {
  const first = steps[0]?.action;
  return steps.map((step, index) => {
    const { sharing } = declarationOf(step.action);
    if (index === 0 || sharing === 'none' || step.action.kind !== first?.kind) return step;
    return { ...step, action: sharing[direction](step.action, first) };
  });
}
