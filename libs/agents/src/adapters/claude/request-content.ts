import { z } from 'zod';
import { LIMITS, type LocalRequest, type Response } from '#protocol';
import { clip } from '#text';
import { wholeWrite, type Writes } from '../../shared/messages/tool-text.js';
import { diffOf } from './call-text.js';
import type { ToolCall } from './tool-calls.js';

type Call = Pick<ToolCall, 'name' | 'input'>;

const LAID_OUT = /^(command|description|file_path|content|old_string|new_string)$/;

const Questions = z.array(
  z.object({
    question: z.string(),
    multiSelect: z.boolean().optional(),
    options: z.array(z.object({ label: z.string(), description: z.string().optional() })),
  }),
);

/** Returns what to show a person about a call that needs them. */
export function requestFor(id: string, { name, input }: Call): LocalRequest {
  const asked = name === 'AskUserQuestion' ? Questions.safeParse(input.questions).data : undefined;
  if (asked) {
    const questions = asked.map(({ question, options, multiSelect = false }) => ({
      text: question,
      options,
      multiple: multiSelect,
    }));
    return { id, kind: 'question', detail: '', questions };
  }
  const isPlan = name === 'ExitPlanMode' && typeof input.plan === 'string';
  const detail = isPlan ? (input.plan as string) : detailOf({ name, input });
  return {
    id,
    kind: isPlan ? 'plan' : 'permission',
    tool: clip(name, 200),
    detail: clip(detail, LIMITS.requestChars - 1),
    partial: detail.length >= LIMITS.requestChars || undefined,
  };
}

export function writesOf({ name, input }: Call): Writes {
  return name === 'Write' ? [wholeWrite(String(input.file_path), String(input.content))] : [];
}

/** The known inputs are laid out for reading, and none of the others is left out. */
function detailOf({ name, input }: Call): string {
  const laidOut = name === 'Bash' ? String(input.command) : diffOf(name, input);
  if (laidOut === undefined) return JSON.stringify(input, null, 2);
  const rest = Object.entries(input).filter(
    ([key, value]) => !LAID_OUT.test(key) && value !== false,
  );
  return rest.length > 0 ? `${laidOut}\n\n${JSON.stringify(Object.fromEntries(rest))}` : laidOut;
}

/** Returns what the PermissionRequest hook prints to give this response. */
export function hookOutput({ name, input }: Call, response: Response): string {
  const output = (decision: object): string =>
    JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } });
  if (response.kind === 'deny') {
    // Without a reason the turn ends, as it does when "No" is chosen at the desk.
    const message = `Denied from agentmesh. ${response.reason ?? ''}`.trim();
    return output({ behavior: 'deny', message, interrupt: !response.reason });
  }
  if (response.kind === 'answer') {
    const answers = Questions.parse(input.questions).map(({ question }, index) => [
      question,
      [response.choices[index]].flat().join(', '),
    ]);
    return output({
      behavior: 'allow',
      updatedInput: { ...input, answers: Object.fromEntries(answers) },
    });
  }
  if (name !== 'ExitPlanMode') return output({ behavior: 'allow' });
  // Approving a plan through a hook would otherwise also switch to accepting every edit.
  const updatedPermissions = [{ type: 'setMode', mode: 'default', destination: 'session' }];
  return output({ behavior: 'allow', updatedInput: input, updatedPermissions });
}
