import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Typing } from '../../contract/index.js';
import { LineFile, parseLine } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { flaggedDirectories, recordedDirectories } from '../../shared/typing/added-directories.js';
import type { ChatRecord } from './chats.js';
import { FLAGS } from './launching.js';

const Settings = z.object({ context: z.object({ includeDirectories: z.array(z.string()) }) });
const WORKSPACE = /\*\*Workspace Directories:\*\*\n((?: {2}- .*\n)+)/;

/** A chat says only what it began with and what was added at the desk, and may have been resumed with more. */
export function geminiDirectories(folder: () => string): Typing['addedDirectories'] {
  return ({ args, cwd, transcriptPath }) => [
    ...flaggedDirectories(args, FLAGS, '--include-directories'),
    ...[folder(), join(cwd, '.gemini')].flatMap(configuredIn),
    ...(transcriptPath
      ? [...begunWith(transcriptPath), ...recordedDirectories(transcriptPath)]
      : []),
  ];
}

function configuredIn(folder: string): string[] {
  const path = join(folder, 'settings.json');
  const settings: unknown = existsSync(path) && parse(readFileSync(path, 'utf8').trim());
  return Settings.safeParse(settings).data?.context.includeDirectories ?? [];
}

/** The first message tells the model of its workspace, which outlasts a `/clear`. */
function begunWith(transcriptPath: string): string[] {
  return LineFile.read(transcriptPath, (file) => {
    for (const line of file.forward()) {
      const { type, content } = parseLine<ChatRecord>(line) ?? {};
      if (type === 'user') return WORKSPACE.exec(textOf(content))?.[1]!.match(/\/.*/g) ?? [];
    }
    return [];
  });
}
