import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Session } from '#protocol';
import { oneLine } from '#text';
import { requireInPerson, requireRole, type Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.service.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { OldIntent } from '../../core/conductor/old-intents.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Marks } from '../../core/fleet/marks.service.js';

const NAME_CHARS = 60;

@Injectable()
export class MarkHandler implements Handles<'mark'> {
  constructor(
    private readonly targets: Targets,
    private readonly marks: Marks,
    private readonly audit: Audit,
  ) {}

  mark(caller: Caller, { session: reference, name, pinned, hidden }: OldIntent<'mark'>): Session {
    requireInPerson(caller);
    const { id, host } = this.targets.readable(caller, reference);
    if (name !== undefined) {
      // Everybody sees the name, and may pick a target by it.
      requireRole(caller, 'operator');
      if (name.length > NAME_CHARS) throw new Refusal('name-too-long', { limit: NAME_CHARS });
      this.audit.record(caller, 'session.renamed', { host, session: id, name: oneLine(name) });
      this.marks.rename(id, oneLine(name));
    }
    if ((pinned ?? hidden) !== undefined) this.marks.set(caller.person, id, { pinned, hidden });
    return { ...this.targets.readable(caller, id), ...this.marks.of(caller.person).get(id) };
  }
}
