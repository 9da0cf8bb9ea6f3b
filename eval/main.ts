// `npm run eval` scores how well requests are routed, by the grammar and by the configured model.
import 'reflect-metadata';
import { readFileSync } from 'node:fs';
import { Home, SettingsFile } from '#config';
import { askSession } from '#features/consult';
import { proposeExit, proposeInterrupt, proposeTakeover } from '#features/control';
import { markSession } from '#features/marks';
import { listPending } from '#features/proposals';
import { listRequests } from '#features/requests';
import { proposeRun } from '#features/run';
import { proposeSend } from '#features/send';
import { getSession, listSessions, useSession } from '#features/sessions';
import { getScreen } from '#features/terminal';
import { readMessage, readMessages } from '#features/transcripts';
import { muteWatching, setWatching } from '#features/watch';
import { splitSessionId, type Intent } from '#protocol';
import { resolveSession } from '../apps/hub/src/core/fleet/session-reference.js';
import type { ModelSettings } from '../apps/hub/src/core/messenger/model/provider.js';
import { route } from '../apps/hub/src/core/messenger/model/router.js';
import { vocabularyOf } from '../apps/hub/src/core/messenger/vocabulary.js';
import { Grammar } from '../apps/hub/src/core/messenger/grammar.js';
import { FEATURES } from '../apps/hub/src/features/index.js';
import { current, hosts, rows, sessions } from './fleet.js';

const WITHOUT_SESSION = /^(list|run|requests|pending|watch|mute|other|choose|none)$/;

const grammar = new Grammar(FEATURES.flatMap(({ verbs = [] }) => verbs));

/** The labels in requests.tsv name what is asked by its usual verb. */
const LABELS = new Map<Intent | undefined, string>([
  [askSession, 'ask'],
  [getScreen, 'screen'],
  [getSession, 'status'],
  [listPending, 'pending'],
  [listRequests, 'requests'],
  [listSessions, 'list'],
  [markSession, 'mark'],
  [muteWatching, 'mute'],
  [proposeExit, 'exit'],
  [proposeInterrupt, 'interrupt'],
  [proposeRun, 'run'],
  [proposeSend, 'send'],
  [proposeTakeover, 'takeover'],
  [readMessage, 'excerpt'],
  [readMessages, 'read'],
  [setWatching, 'watch'],
  [useSession, 'use'],
]);

function idOf(reference: string | undefined): string | undefined {
  if (reference === undefined) return current;
  try {
    return /^@?\d$/.test(reference)
      ? rows[Number(reference.at(-1)) - 1]
      : resolveSession(reference, sessions).id;
  } catch {
    return undefined;
  }
}

/** It gives nothing when the session does not resolve, which in a chat hands the message to the model. */
function meaning(kind: string, reference: string | undefined): string | undefined {
  if (WITHOUT_SESSION.test(kind)) return kind;
  const id = idOf(reference);
  return id && `${kind} ${id}`;
}

function meaningOf(line: string, isLastResort: boolean): string | undefined {
  const command = grammar.parse(
    line,
    vocabularyOf(
      hosts,
      () => splitSessionId(current).host,
      isLastResort,
      () => false,
    ),
  );
  if (!command) return undefined;
  return meaning(
    LABELS.get(command.intent) ?? 'other',
    command.input.session as string | undefined,
  );
}

async function byModel(settings: ModelSettings, request: string): Promise<string | undefined> {
  const situation = {
    verbs: grammar.verbs,
    request,
    current,
    rows,
    history: [],
    sessions: () => sessions,
    hosts: hosts.map(({ name }) => ({ name, workspaces: [] })),
  };
  const { lines, candidates } = await route(settings, situation);
  return lines[0] ? meaningOf(lines[0], true) : candidates.length > 0 ? 'choose' : 'none';
}

const cases = readFileSync('eval/requests.tsv', 'utf8')
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => {
    const [request = '', label = ''] = line.split('\t');
    const [kind = '', reference] = label.split(' ');
    return {
      request,
      label,
      expected: meaning(kind, reference),
      parsed: meaningOf(request, false),
    };
  });
const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${Math.round((part / whole) * 100)}%)`;

const parsed = cases.filter((each) => each.parsed);
const misread = parsed.filter((each) => each.parsed !== each.expected);
console.log(`The grammar takes ${share(parsed.length, cases.length)} model-labelled requests.`);
console.log(
  `It reads ${share(parsed.length - misread.length, parsed.length)} of those as labelled.`,
);
for (const { request, label, parsed: got } of misread)
  console.log(`  ${request}: ${got}, not ${label}`);

const { messenger } = new SettingsFile(new Home().settings).read();
const { model } = messenger;
if (model) {
  const rest = cases.filter((each) => !each.parsed);
  let right = 0;
  for (const { request, label, expected } of rest) {
    const got = await byModel({ ...messenger, model }, request).catch(
      (error: Error) => error.message,
    );
    if (got === expected) right++;
    else console.log(`  ${request}: ${got ?? 'no usable command'}, not ${label}`);
  }
  console.log(`${model} routes ${share(right, rest.length)} of the rest as labelled.`);
} else {
  console.log('No model is configured (`messenger.model`), so the rest were not scored.');
}
