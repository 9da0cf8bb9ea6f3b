import { LIMITS, type LocalRequest } from '#protocol';
import { clip } from '#text';
import type { ExactCall, OpenRequest } from '../../contract/index.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { writesInPatch } from '../../shared/messages/tool-text.js';
import type { Permission, Questions } from './pid-file.js';
import type { PluginCommand } from './plugin-commands.js';

export function openRequest(
  asked: Permission | Questions,
  send: (command: PluginCommand) => Promise<'declined' | void>,
): OpenRequest {
  let verdict: ReturnType<OpenRequest['verdict']>;
  return {
    request: 'questions' in asked ? questionRequest(asked) : permissionRequest(asked),
    exact: 'questions' in asked ? undefined : exactCallOf(asked),
    writes: 'questions' in asked ? [] : writesInPatch(stringIn(asked.input?.patchText) ?? ''),
    readyAt: 0,
    verdict: () => verdict,
    respond(response) {
      const answers =
        response.kind === 'answer' ? response.choices.map((choice) => [choice].flat()) : undefined;
      send({ kind: response.kind, requestId: asked.id, answers }).then(
        (reply) => {
          if (reply !== 'declined') verdict = response.kind === 'deny' ? 'refused' : 'accepted';
        },
        // With no verdict, the answer is reported as not seen.
        () => {},
      );
    },
  };
}

function questionRequest({ id, questions }: Questions): LocalRequest {
  return {
    id,
    kind: 'question',
    detail: clip(questions.map(({ question }) => question).join('\n'), LIMITS.requestChars - 1),
    questions: questions.map(({ question, options, multiple = false }) => ({
      text: question,
      options,
      multiple,
    })),
  };
}

function permissionRequest(asked: Permission): LocalRequest {
  const detail = detailOf(asked);
  const isCallUnknown = !!asked.tool && !asked.input;
  return {
    id: asked.id,
    kind: 'permission',
    tool: clip(asked.permission, 199),
    detail: clip(detail, LIMITS.requestChars - 1),
    partial: isCallUnknown || detail.length >= LIMITS.requestChars || undefined,
  };
}

function detailOf({ permission, patterns, metadata, input }: Permission): string {
  const [command, folder] = [stringIn(input?.command), stringIn(input?.workdir)];
  if (permission === 'bash' && command) return folder ? `${command}\n\nIn ${folder}` : command;
  return [...patterns, stringIn(metadata.diff) ?? JSON.stringify(input ?? metadata)].join('\n');
}

/** Reaching another directory is a permission of its own, and so is never one of these. */
function exactCallOf({ permission, metadata, input }: Permission): ExactCall | undefined {
  const [command, path] = [stringIn(input?.command), stringIn(metadata.filepath)];
  if (permission === 'bash')
    return command && !input!.workdir ? { kind: 'command', command } : undefined;
  // A patch has no `filePath`, and may touch other files than the one that is named.
  if (permission === 'edit')
    return path && input?.filePath ? { kind: 'edits', paths: [path] } : undefined;
  return /^web(fetch|search)$/.test(permission) ? { kind: 'tool', tool: permission } : undefined;
}
