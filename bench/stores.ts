// As much of each agent's store as a conversation of plain messages needs.
import { appendFileSync } from 'node:fs';
import { Database } from '#sqlite';
import type { Box } from '../test/rig/index.js';

export type Said = [role: 'user' | 'assistant', text: string];
/** Makes a session, and gives the function that adds to it. */
type Store = (box: Box, id: string) => (batch: Said[]) => void;

const line = (record: object): string => `${JSON.stringify(record)}\n`;

function jsonLines(
  path: string,
  record: (said: Said, number: number) => object,
): ReturnType<Store> {
  let count = 0;
  return (batch) => appendFileSync(path, batch.map((said) => line(record(said, count++))).join(''));
}

const OPENCODE_TABLES = `
  CREATE TABLE session (id TEXT PRIMARY KEY, parent_id, directory, title, time_updated INTEGER, time_created INTEGER, revert);
  CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, data);
  CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, time_created INTEGER, data);
  CREATE INDEX by_session ON message (session_id, time_created, id);
  CREATE INDEX by_message ON part (message_id, id)`;

export const STORES: Record<string, Store> = {
  qodercli: (box, id) =>
    jsonLines(box.write(`.qoder/projects/bench/${id}.jsonl`, ''), ([type, content], number) => ({
      type,
      cwd: box.home,
      uuid: `m${number}`,
      parentUuid: number > 0 ? `m${number - 1}` : null,
      message: { content },
    })),

  Codex: (box, id) =>
    jsonLines(
      box.write(
        `.codex/sessions/2026/01/01/rollout-${id}.jsonl`,
        line({ type: 'session_meta', payload: { id, cwd: box.home } }),
      ),
      ([role, text]) => ({
        type: 'event_msg',
        payload: {
          type: 'item_completed',
          item: { type: role === 'user' ? 'UserMessage' : 'AgentMessage', content: [{ text }] },
        },
      }),
    ),

  Gemini(box, id) {
    box.write('.gemini/tmp/bench/.project_root', box.home);
    return jsonLines(
      box.write(`.gemini/tmp/bench/chats/session-${id}.jsonl`, line({ sessionId: id })),
      ([role, content], number) => ({
        id: `m${number}`,
        type: role === 'user' ? role : 'gemini',
        content,
      }),
    );
  },

  OpenCode(box, id) {
    const folder = box.write('.local/share/opencode/made', '').replace(/made$/, '');
    const database = Database.open(`${folder}opencode.db`, [OPENCODE_TABLES]);
    database.run(
      'INSERT INTO session VALUES (?1, NULL, ?2, ?3, ?4, ?4, NULL)',
      id,
      box.home,
      'bench',
      Date.now(),
    );
    let count = 0;
    return (batch) =>
      database.transaction(() => {
        for (const [role, text] of batch) {
          const [key, now] = [`${id.slice(0, 8)}${String(count++).padStart(8, '0')}`, Date.now()];
          database.run(
            'INSERT INTO message VALUES (?, ?, ?, ?)',
            key,
            id,
            now,
            JSON.stringify({ role, time: { completed: now } }),
          );
          database.run(
            'INSERT INTO part VALUES (?, ?, ?, ?)',
            key,
            key,
            now,
            JSON.stringify({ type: 'text', text }),
          );
        }
        database.run('UPDATE session SET time_updated = ? WHERE id = ?', Date.now(), id);
      });
  },

  Pi: (box, id) =>
    jsonLines(
      box.write(
        `.pi/agent/sessions/bench/${id}.jsonl`,
        line({ type: 'session', version: 3, id, cwd: box.home }),
      ),
      ([role, text], number) => ({
        type: 'message',
        id: `m${number}`,
        parentId: number > 0 ? `m${number - 1}` : null,
        message: { role, content: [{ type: 'text', text }] },
      }),
    ),
};
