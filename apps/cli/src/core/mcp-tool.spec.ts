import type { HubClient } from '#client';
import { listPeople } from '#features/people';
import { confirmProposal } from '#features/proposals';
import { searchSessions } from '#features/search';
import { proposeSend } from '#features/send';
import type { Intent } from '#protocol';
import { tool } from './mcp-tool.js';

const { text, limit } = searchSessions.input;
const toolFor = (...intents: Intent[]) =>
  tool({
    name: 'probe',
    description: '',
    intents,
    input: { text, limit },
    defaults: { limit: 10 },
    run: async (_, input) => JSON.stringify(input),
  });

it('refuses an intent that only a person may ask for', () => {
  expect(() => toolFor(searchSessions, confirmProposal)).toThrow('only a person');
  expect(() => toolFor(listPeople)).toThrow('only a person');
});

it('is read-only only if all of its intents are reads', () => {
  expect(toolFor(searchSessions).isReadOnly).toBe(true);
  expect(toolFor(searchSessions, proposeSend).isReadOnly).toBe(false);
});

it('takes its schema from the fields, fills in defaults and drops other arguments', async () => {
  const { schema, run } = toolFor(searchSessions);
  expect(schema).toMatchObject({
    required: ['text'],
    properties: { limit: { type: 'integer', minimum: 1, default: 10 } },
  });
  expect(await run({} as HubClient, { text: 'a', force: true }, AbortSignal.abort())).toBe(
    '{"text":"a","limit":10}',
  );
});
