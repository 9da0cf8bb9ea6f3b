import { changesLines, getChanges } from '#features/changes';
import type { Session } from '#protocol';
import { inParagraphs } from '#text';
import { labelOf } from '#wording';
import type { Reply } from '../../core/conversations/reply.js';
import { targeted } from '../../core/messenger/arguments.js';
import { sessionCommand, type ChatScope } from '../../core/messenger/command.js';
import { inPages } from '../../core/messenger/pages.js';
import type { Verb } from '../../core/messenger/verb.js';

async function showChanges(chat: ChatScope, session: Session): Promise<Reply | string> {
  const pages = inPages(getChanges, { session: session.id }, (voice, changes, page) => {
    const { files, unlisted } = changes;
    const shown = page(files);
    const isLast = shown.at(-1) === files.at(-1);
    return inParagraphs(
      [labelOf(session), ...changesLines(voice, changes, shown, isLast ? unlisted : 0)],
      files.length > 0 && voice.say('changes-where', { handle: session.handle }),
    );
  });
  return pages.run(chat, pages.input);
}

export const CHANGES_VERBS: Verb[] = [
  {
    words: ['changes', 'diff', '改动', '变更'],
    help: 'help-changes',
    parse: targeted((target) => sessionCommand(getChanges, target, showChanges)),
  },
];
