import { computed } from 'vue';
import { byUrgency, needsPerson } from '#protocol';
import { proposals, sessions } from '../../core/state/fleet.js';

/** These have a problem that waits for a person, and no request or proposal that stands for it. */
export const troubled = computed(() => {
  const inHand = new Set(
    proposals.value.flatMap(({ steps }) => steps.map(({ session }) => session)),
  );
  return [...sessions.value.values()]
    .filter((session) => needsPerson(session) && session.status !== 'waiting')
    .filter(({ id, hidden }) => !hidden && !inHand.has(id))
    .sort(byUrgency);
});
