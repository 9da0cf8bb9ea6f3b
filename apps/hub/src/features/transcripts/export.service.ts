import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { exportSession } from '#features/transcripts';
import {
  LIMITS,
  pageCall,
  sliceCall,
  type FileResult,
  type InputOf,
  type Message,
  type Session,
} from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { markdownHeading, markdownOf } from './markdown.js';

const SLICES_AT_ONCE = 8;

/** Streams a whole transcript, uncut, while holding only one page of it. */
@Injectable()
export class ExportService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
  ) {}

  @Handles(exportSession)
  export(caller: Caller, input: InputOf<typeof exportSession>): FileResult {
    const session = this.targets.readable(caller, input.session);
    return { name: `${session.handle.replace(':', '-')}.md`, content: this.markdown(session) };
  }

  private async *markdown(session: Session): AsyncGenerator<string> {
    const { host, localId } = session;
    const pageBefore = (before?: string): Promise<{ messages: Message[]; earlier: boolean }> =>
      this.links.call(host, pageCall, { localId, last: LIMITS.pageMessages, before });

    // Only reading backward leaves out what a rewind abandoned, so the pages are found first.
    const latest = await pageBefore();
    const starts: string[] = [];
    for (let page = latest; page.earlier; page = await pageBefore(starts.at(-1)))
      starts.push(page.messages[0]!.id);

    yield markdownHeading(session);
    const limit = pLimit(SLICES_AT_ONCE);
    for (const start of [...starts.reverse(), undefined]) {
      const { messages } = start === undefined ? latest : await pageBefore(start);
      const whole = await limit.map(messages, (message) => this.uncut(session, message));
      yield whole.map(markdownOf).join('');
    }
  }

  private async uncut({ host, localId }: Session, message: Message): Promise<Message> {
    let { text } = message;
    while (text.length < (message.length ?? 0)) {
      const query = { localId, message: message.id, from: text.length, chars: LIMITS.sliceChars };
      const slice = await this.links.call(host, sliceCall, query);
      if (!slice.text) break;
      text += slice.text;
    }
    return { ...message, text };
  }
}
