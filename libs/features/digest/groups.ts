import type { Schedule } from '#features/schedules';
import { needsPerson, type Session } from '#protocol';
import type { Digest } from './schemas.js';
import { DIGEST_SECTIONS } from './vocabulary.js';

export type Section = (typeof DIGEST_SECTIONS)[number];

/** A group is one section of one host. */
export interface DigestGroup {
  readonly host: string;
  readonly section: Section;
  readonly schedules: Schedule[];
  readonly sessions: Session[];
}

/** What needs a person comes first, whichever host it is on. Then the sections keep their order. */
export function groupsOf({ hosts }: Digest): DigestGroup[] {
  const groups = DIGEST_SECTIONS.flatMap((section) =>
    hosts.map((digest) => ({
      host: digest.host,
      section,
      schedules: section === 'failed' ? digest.failedSchedules : [],
      sessions: firstThose(digest[section], needsPerson),
    })),
  );
  return firstThose(
    groups.filter(({ schedules, sessions }) => schedules.length + sessions.length > 0),
    ({ schedules, sessions }) => schedules.length > 0 || sessions.some(needsPerson),
  );
}

function firstThose<Item>(items: Item[], isFirst: (item: Item) => boolean): Item[] {
  return [...items.filter(isFirst), ...items.filter((item) => !isFirst(item))];
}
