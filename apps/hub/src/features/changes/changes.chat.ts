import { changesLines, getChanges } from '#features/changes';
import type { Session } from '#protocol';
import { inParagraphs } from '#text';
import { labelOf } from '#wording';
import type { Reply } from '../../core/conversations/reply.js';
import { targeted } from '../../core/messenger/arguments.js';
import { sessionCommand, type ChatScope } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const FILES_SHOWN = 20;

async function showChanges(chat: ChatScope, session: Session): Promise<Reply> {
  const changes = await chat.carryOut(getChanges, { session: session.id });
  return inParagraphs(
    [labelOf(session), ...changesLines(chat.voice, changes, FILES_SHOWN)],
    changes.files.length > 0 && chat.voice.say('changes-where', session),
  );
}

export const CHANGES_VERBS: Verb[] = [
  {
    words: ['changes', 'diff', '改动', '变更'],
    help: 'help-changes',
    parse: targeted((target) => sessionCommand(getChanges, target, showChanges)),
  },
];
