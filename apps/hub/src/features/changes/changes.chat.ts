import { describeChanges, getChanges } from '#features/changes';
import type { InputOf } from '#protocol';
import { paragraphs } from '#text';
import { labelOf } from '#wording';
import { targeted } from '../../core/messenger/arguments.js';
import { command, type ChatScope } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const FILES_SHOWN = 20;

async function showChanges(chat: ChatScope, input: InputOf<typeof getChanges>): Promise<string> {
  const session = chat.session(input.session);
  const changes = await chat.carryOut(getChanges, { session: session.id });
  return paragraphs(
    `${labelOf(session)}\n${describeChanges(chat.voice, changes, FILES_SHOWN)}`,
    changes.files.length > 0 && chat.voice.say('changes-where', session),
  );
}

export const CHANGES_VERBS: Verb[] = [
  {
    words: ['changes', 'diff', '改动', '变更'],
    help: 'help-changes',
    parse: targeted((target) => command(getChanges, target, showChanges)),
  },
];
