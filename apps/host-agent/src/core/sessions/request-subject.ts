import { adapters, type OpenRequest } from '#agents';
import { isWithin, realPath } from '#config';
import { LIMITS, type RequestSubject } from '#protocol';
import { secretsInCommand } from '#secrets';
import type { Policy } from '../policy/policy.js';
import type { Located } from './inventory.js';
import { isOrdinaryFile } from './working-tree.js';

/** Says what approving would let happen, as the disk is now, or nothing if a person must judge it. */
export function subjectOf(
  { request, exact }: OpenRequest,
  { adapter, session: { cwd, workingDirectory = cwd } }: Located,
  policy: Pick<Policy, 'excludes'>,
): RequestSubject | undefined {
  if (!exact || request.kind !== 'permission' || request.partial) return undefined;
  if (exact.kind === 'tool') return exact;
  if (exact.kind === 'command') {
    const { command } = exact;
    // A chat shows a secret masked, so a rule made from it would not have been read.
    const isReadable = command.length <= LIMITS.ruleChars && secretsInCommand(command).length === 0;
    return isReadable && isWithin(realPath(workingDirectory), realPath(cwd)) ? exact : undefined;
  }
  const bounds = {
    cwd,
    adapters: [adapter, ...adapters],
    isExcluded: (path: string) => policy.excludes(path),
  };
  const isInside = exact.paths.every((path) => isOrdinaryFile(path, bounds));
  return isInside && exact.paths.length > 0 ? { kind: 'edits' } : undefined;
}
