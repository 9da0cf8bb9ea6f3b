import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '../../../../../test/rig/sandbox.js';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';
import { gemini } from './gemini.adapter.js';

const ID = '616764ac-05e5-41d6-b5c8-e0b0925bb3ca';

it.each([
  ['a resumed worker that has not written to its chat is loading', 'resume', -60_000, true],
  ['a resumed worker that has written to its chat is ready', 'resume', 100, false],
  ['a new worker is ready at once', 'startup', -60_000, false],
])('%s', async (_, source, writtenAfterMs, isLoading) => {
  const home = scratchFolder();
  const write = (name: string, content: string): string => {
    const path = join(home, '.gemini', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
  const hookAt = new Date();
  write('tmp/api/.project_root', home);
  const chat = write('tmp/api/chats/session-1.jsonl', `${JSON.stringify({ sessionId: ID })}\n`);
  const writtenAt = new Date(hookAt.getTime() + writtenAfterMs);
  utimesSync(chat, writtenAt, writtenAt);
  write(
    `${PID_FILES_FOLDER}/${process.pid}.json`,
    JSON.stringify({ session_id: ID, transcript_path: chat, cwd: home, timestamp: hookAt, source }),
  );

  const sessions = gemini({ GEMINI_CLI_HOME: home }).sessions({
    changed: () => {},
    failed: (error) => expect(error).toBeUndefined(),
  });
  try {
    const { complete } = await sessions.start();
    await complete;
    expect(sessions.get(ID)?.process?.pid).toBe(process.pid);
    expect(sessions.isLoading!(ID)).toBe(isLoading);
  } finally {
    await sessions.stop();
  }
});
