// Each case is a folder, ADAPTER/fixtures/screens/CASE or ADAPTER/fixtures/transcripts/CASE, with an
// input and `expected.json`. One named `captured-…` came from the real agent; the rest are made up.
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Message } from '#protocol';
import { Database } from '#sqlite';
import { parseScreen, type Screen } from '#tmux';
import { scratchFolder } from '../../../../test/rig/sandbox.js';
import type { Transcript } from '../contract/index.js';
import { adapters } from '../registry.js';
import { JsonlTranscript, type JsonlFormat } from '../shared/jsonl/jsonl-transcript.js';
import { summarize, type Summary } from '../shared/jsonl/summary.js';
import { logFormat } from './acp/log.js';
import { dialogOn } from './claude/dialog.js';
import { modeOn } from './claude/mode.js';
import { promptBox } from './claude/prompt-box.js';
import { claudeFormat } from './claude/transcript-format.js';
import { rolloutFormat } from './codex/rollouts.js';
import * as codexScreen from './codex/screen.js';
import { chatFormat } from './gemini/chats.js';
import * as geminiScreen from './gemini/screen.js';
import { summarize as summarizeRows } from './opencode/summary.js';
import { Tables } from './opencode/tables.js';
import { OpenCodeTranscript } from './opencode/transcript.js';
import * as piRecords from './pi/records.js';
import * as piScreen from './pi/screen.js';
import * as qoderScreen from './qodercli/screen.js';

type ScreenReaders = Partial<
  Record<'promptBox' | 'statusOn' | 'dialogOn' | 'modeOn', (screen: Screen) => unknown>
>;
type Open = (folder: string) => Promise<{ transcript: Transcript; summary: Summary }>;

const SCREENS: Record<string, ScreenReaders> = {
  claude: { promptBox, dialogOn, modeOn },
  codex: codexScreen,
  gemini: geminiScreen,
  pi: piScreen,
  qodercli: qoderScreen,
};

const TRANSCRIPTS: Record<string, Open> = {
  acp: jsonl(logFormat),
  claude: jsonl(claudeFormat),
  codex: jsonl(rolloutFormat),
  gemini: jsonl(chatFormat),
  opencode: openCodeStore,
  pi: jsonl(piRecords),
  qodercli: jsonl(claudeFormat),
};

/** The file is followed while it is written line by line, which must give what one read gives. */
function jsonl<Shape extends object>(format: JsonlFormat<Shape>): Open {
  return async (folder) => {
    const path = join(scratchFolder(), 'transcript.jsonl');
    const transcript = new JsonlTranscript(path, format);
    let followed: Message[] = [];
    let after: string | undefined;
    for (const line of readFileSync(join(folder, 'transcript.jsonl'), 'utf8').split(/(?<=\n)/)) {
      appendFileSync(path, line);
      const { messages, cursor, continues } = transcript.page({ last: 500, after });
      [followed, after] = [continues ? [...followed, ...messages] : messages, cursor];
    }
    expect(followed).toEqual(transcript.page({ last: 500 }).messages);
    return { transcript, summary: summarize(format, path) };
  };
}

async function openCodeStore(folder: string): ReturnType<Open> {
  const path = join(scratchFolder(), 'opencode.db');
  Database.open(path, [readFileSync(join(folder, 'store.sql'), 'utf8')]).close();
  const tables = await Tables.open(path);
  const [session] = tables.sessionsSince(0);
  return {
    transcript: new OpenCodeTranscript(tables, session!.id),
    summary: summarizeRows(tables, session!),
  };
}

function casesOf(agent: string, kind: string): [name: string, folder: string][] {
  const folder = join('libs/agents/src/adapters', agent, 'fixtures', kind);
  return readdirSync(folder).map((name) => [name, join(folder, name)]);
}

function expectedIn(folder: string, result: object): unknown {
  const path = join(folder, 'expected.json');
  if (!existsSync(path)) {
    writeFileSync(path, `${JSON.stringify(result, null, 2)}\n`);
    throw new Error(`${basename(folder)} is new. Check that ${path} is right, and run this again.`);
  }
  return JSON.parse(readFileSync(path, 'utf8'));
}

it('has cases for every adapter', () => {
  for (const { name, typing } of adapters)
    expect([name, name in TRANSCRIPTS, name in SCREENS]).toEqual([name, true, !!typing]);
});

describe.each(Object.entries(SCREENS))("%s's screen", (agent, readers) => {
  it.each(casesOf(agent, 'screens'))('%s', (_, folder) => {
    const screen = parseScreen(readFileSync(join(folder, 'screen.ansi'), 'utf8'));
    const result = {
      promptBox: readers.promptBox?.(screen),
      status: readers.statusOn?.(screen),
      dialog: readers.dialogOn?.(screen),
      mode: readers.modeOn?.(screen),
    };
    expect(result).toEqual(expectedIn(folder, result));
  });
});

describe.each(Object.entries(TRANSCRIPTS))("%s's transcript", (agent, open) => {
  it.each(casesOf(agent, 'transcripts'))('%s', async (_, folder) => {
    const { transcript, summary } = await open(folder);
    const { messages } = transcript.page({ last: 500 });
    for (const [at, message] of messages.entries()) {
      expect(transcript.message(message.id)).toEqual(message);
      expect(transcript.page({ last: 500, before: message.id }).messages).toEqual(
        messages.slice(0, at),
      );
    }
    const result = {
      messages: messages.map(({ id: _id, at: _at, ...message }) => message),
      summary: {
        ...summary,
        cursor: undefined,
        turn: undefined,
        replyId: undefined,
        spokeAt: undefined,
      },
    };
    expect(result).toEqual(expectedIn(folder, result));
  });
});
