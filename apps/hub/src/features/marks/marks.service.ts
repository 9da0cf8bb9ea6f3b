import { Injectable } from '@nestjs/common';
import { markSession } from '#features/marks';
import { Refusal } from '#phrases';
import type { InputOf, Session } from '#protocol';
import { oneLine } from '#text';
import type { Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Marks } from '../../core/fleet/marks.service.js';

const NAME_CHARS = 60;

@Injectable()
export class MarksService {
  constructor(
    private readonly targets: Targets,
    private readonly marks: Marks,
    private readonly audit: Audit,
  ) {}

  @Handles(markSession)
  mark(
    caller: Caller,
    { session: reference, name, pinned, hidden }: InputOf<typeof markSession>,
  ): Session {
    const { id, host } = this.targets.readable(caller, reference);
    if (name !== undefined) {
      if (name.length > NAME_CHARS) throw new Refusal('name-too-long', { limit: NAME_CHARS });
      this.audit.record(caller, 'session.renamed', { host, session: id, name: oneLine(name) });
      this.marks.rename(id, oneLine(name));
    }
    if ((pinned ?? hidden) !== undefined) this.marks.set(caller.person, id, { pinned, hidden });
    return { ...this.targets.readable(caller, id), ...this.marks.of(caller.person).get(id) };
  }
}
