import { z } from 'zod';
import type { HubClient } from '#client';
import { describeChanges, type Changes } from '#features/changes';
import type { ConsultPart } from '#features/consult';
import { describeDigest, type Digest } from '#features/digest';
import { describeHit, type Findings } from '#features/search';
import { STATUSES, type MessagePage, type Proposal, type Session } from '#protocol';
import { masked } from '#secrets';
import { clip, quoted } from '#text';
import { describeGaps, describeProgress, describeProposal, describeSession } from '#wording';
import { route } from '../hub.js';
import { voice } from '../output.js';

interface Tool<Input = never> {
  readonly description: string;
  readonly input: z.ZodObject;
  readonly proposes?: boolean;
  readonly run: (hub: HubClient, input: Input, signal: AbortSignal) => Promise<string>;
}

/** An answer goes into the caller's context, so each is kept to some thousands of tokens. */
const ANSWER_CHARS = 40_000;
const FILES_SHOWN = 200;
const session = z.string().describe('Its handle, such as box2:1a2b3c4d.');
const host = z.string().optional().describe('Only on this host.');

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: Tool<z.infer<z.ZodObject<Shape>>>['run'],
): Tool {
  return { description, input: z.object(shape), run };
}

function proposing<Shape extends z.ZodRawShape>(
  what: string,
  shape: Shape,
  request: (input: z.infer<z.ZodObject<Shape>>) => [path: string, body: object],
): Tool {
  const description = `Propose ${what}. Nothing happens until your user confirms it.`;
  const propose = tool(description, shape, async (hub, input) => {
    const proposal = await hub.call<Proposal>('POST', ...request(input));
    const time = voice.duration(proposal.expiresAt - proposal.createdAt);
    return `Proposal ${proposal.code} awaits ${proposal.author}, in their chat and console, for ${time}. Nothing has been done yet.\n\n${describeProposal(voice, proposal)}`;
  });
  return { ...propose, proposes: true };
}

function shortened(text: string, chars: number, whole = text.length): string {
  const start = clip(masked(text), chars);
  return whole > chars || whole > text.length ? `${start}\n[cut, of ${whole} characters]` : start;
}

export const TOOLS: Record<string, Tool> = {
  list_sessions: tool(
    'Live and recent sessions on every machine, those that need a person first.',
    {
      host,
      status: z.enum(STATUSES).optional(),
      project: z.string().optional().describe("Part of the directory's name."),
      all: z.boolean().optional().describe('Adds old and headless sessions.'),
      limit: z.int().min(1).max(100).default(30),
    },
    async (hub, filter) => {
      const sessions = await hub.get<Session[]>('sessions', filter);
      const entries = sessions.map((each) => describeSession(voice, each).join('\n'));
      return entries.join('\n\n') || 'No session matches.';
    },
  ),

  read_session: tool(
    "A session's latest messages, oldest first, each with its id. The fewer, the less each is cut.",
    {
      session,
      count: z.int().min(1).max(100).default(20),
      before: z.string().optional().describe('The id of a message: gives the ones before it.'),
      from: z.string().optional().describe('The id of a message: gives it and the ones after it.'),
    },
    async (hub, { session: reference, count: last, ...place }) => {
      const found = await hub.get<Session>(route`sessions/${reference}`);
      const path = route`sessions/${found.id}/messages`;
      const { messages } = await hub.get<MessagePage>(path, { last, ...place });
      const entries = messages.map(
        ({ id, role, text, length }) =>
          `[${id}] ${role}\n${quoted(shortened(text, Math.floor(ANSWER_CHARS / messages.length), length))}`,
      );
      return [describeSession(voice, found).join('\n'), ...entries].join('\n\n');
    },
  ),

  search_sessions: tool(
    "Full-text search of every session's prompts, replies and edited files' names. One message must have all the words, so use few.",
    { text: z.string(), host, limit: z.int().min(1).max(50).default(10) },
    async (hub, query) => {
      const { hits, gaps } = await hub.get<Findings>('search', query);
      const entries = hits.map(
        (hit) => describeHit(voice, hit) + (hit.message ? `\nmessage ${hit.message}` : ''),
      );
      return `${entries.join('\n\n') || voice.say('search-none')}\n\n${describeGaps(voice, gaps)}`.trim();
    },
  ),

  session_changes: tool(
    "The uncommitted changes in a session's working tree.",
    { session, file: z.string().optional().describe('One of the files listed: gives its diff.') },
    async (hub, { session: reference, file }) => {
      const changes = await hub.get<Changes>(route`sessions/${reference}/changes`, { file });
      return shortened(describeChanges(voice, changes, FILES_SHOWN), ANSWER_CHARS);
    },
  ),

  digest: tool(
    'What waits, what failed and what finished lately, on each machine.',
    { hours: z.int().min(1).max(720).default(24) },
    async (hub, { hours }) =>
      shortened(
        describeDigest(voice, await hub.get<Digest>('digest', { minutes: hours * 60 }), 10),
        ANSWER_CHARS,
      ),
  ),

  ask_session: tool(
    'Have a read-only copy of a session answer a question, without disturbing it. This spends tokens, so read or search first.',
    { session, question: z.string() },
    async (hub, { session: reference, question }, signal) => {
      let [label, answer, isWhole] = ['', '', false];
      const path = route`sessions/${reference}/ask`;
      for await (const part of hub.stream<ConsultPart>(path, { question }, signal)) {
        if ('label' in part) ({ label } = part);
        if ('text' in part) answer += part.text;
        isWhole = 'usage' in part;
      }
      if (!isWhole) throw new Error('The hub hung up before the answer was complete.');
      return `${voice.say('consult-from', { label })}\n${quoted(answer)}`;
    },
  ),

  propose_send: proposing(
    'typing a message into a session',
    { session, text: z.string() },
    ({ session: reference, text }) => [route`sessions/${reference}/send`, { text }],
  ),

  propose_control: proposing(
    "ending a session's turn (interrupt), ending its agent (exit), or moving it into tmux (takeover)",
    { session, action: z.enum(['interrupt', 'exit', 'takeover']) },
    ({ session: reference, action }) => [route`sessions/${reference}/${action}`, {}],
  ),

  propose_run: proposing(
    'starting a new session',
    {
      host: z.string(),
      directory: z.string().describe('A path, a workspace, or the project of a session there.'),
      prompt: z.string().optional(),
      agent: z.string().optional(),
    },
    ({ host: name, ...body }) => [route`hosts/${name}/run`, body],
  ),

  proposal_status: tool(
    'Whether a proposal was confirmed, and how it ended.',
    {
      code: z.string(),
      wait: z.int().min(0).max(30).default(0).describe('Seconds to wait for the result.'),
    },
    async (hub, { code, wait }) => {
      const proposal = await hub.get<Proposal>(route`proposals/${code}`, { wait });
      return proposal.state === 'confirmed'
        ? describeProgress(voice, proposal)
        : `Proposal ${proposal.code} is ${proposal.state}.`;
    },
  ),
};
