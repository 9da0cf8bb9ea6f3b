import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/rig/index.js';
import { JsonlTranscript, type JsonlFormat } from '../shared/jsonl/jsonl-transcript.js';
import { claudeFormat } from './claude/transcript-format.js';
import { rolloutFormat } from './codex/rollouts.js';
import { chatFormat } from './gemini/chats.js';
import * as piFormat from './pi/records.js';

function promptsIn(format: JsonlFormat<object>, record: object): string[] {
  const path = join(scratchFolder(), 'transcript.jsonl');
  writeFileSync(path, `${JSON.stringify(record)}\n`);
  return new JsonlTranscript(path, format).promptsSince(0);
}

it.each<[string, JsonlFormat<object>, string, (text: string) => object]>([
  [
    'Claude Code',
    claudeFormat,
    '<ide_selection>a</ide_selection>\nfix it',
    (content) => ({ type: 'user', message: { content } }),
  ],
  [
    'Codex',
    rolloutFormat,
    '# Context from my IDE setup:\na\n## My request for Codex:\nfix it',
    (message) => ({ type: 'event_msg', payload: { type: 'user_message', message } }),
  ],
  [
    'Gemini CLI',
    chatFormat,
    'fix it<hook_context>a</hook_context>',
    (content) => ({ type: 'user', content }),
  ],
])(
  'finds a prompt to %s, whether a person or the agent wrote its markup',
  (_, format, text, recordOf) => {
    expect(promptsIn(format, recordOf(text))).toEqual([text, 'fix it']);
  },
);

it('finds a prompt to Pi that looks like a skill', () => {
  const content = '<skill name="audit">\na\n</skill>\nfix it';
  const record = { type: 'message', message: { role: 'user', content } };
  expect(promptsIn(piFormat, record)).toContain(content);
});
