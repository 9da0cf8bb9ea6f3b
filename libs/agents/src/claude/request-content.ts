import { z } from 'zod';
import { LIMITS, type LocalRequest, type Response } from '#protocol';
import { clip } from '#text';
import type { ToolCall } from './tool-calls.js';

type Call = Pick<ToolCall, 'name' | 'input'>;

const Questions = z.array(
  z.object({
    question: z.string(),
    multiSelect: z.boolean().optional(),
    options: z.array(z.object({ label: z.string(), description: z.string().optional() })),
  }),
);

/** What to show a person about a call that needs them. */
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

/** The known inputs are laid out for reading, and none of the others is left out. */
function detailOf({ name, input }: Call): string {
  const marked = (sign: string, text: unknown): string => String(text).replace(/^/gm, sign);
  const withRest = (text: string, rest: object): string =>
    Object.keys(rest).length > 0 ? `${text}\n\n${JSON.stringify(rest)}` : text;
  if (name === 'Bash') {
    const { command, description: _description, ...rest } = input;
    return withRest(String(command), rest);
  }
  if (name === 'Write') {
    const { file_path, content, ...rest } = input;
    return withRest(`${String(file_path)}\n${marked('+', content)}`, rest);
  }
  if (name === 'Edit') {
    const { file_path, old_string, new_string, replace_all, ...rest } = input;
    const diff = `${String(file_path)}\n${marked('-', old_string)}\n${marked('+', new_string)}`;
    return withRest(diff, replace_all ? { replace_all, ...rest } : rest);
  }
  return JSON.stringify(input, null, 2);
}

/** What the PermissionRequest hook prints to give this response. */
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
