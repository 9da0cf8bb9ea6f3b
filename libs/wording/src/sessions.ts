import { phrase, type Voice } from '#phrases';
import { problemOf, type Phrase, type Session, type Urgency } from '#protocol';
import { snippet } from '#text';
import { labelOf, titleOf, topicOf } from './labels.js';
import { activeTodo, describeProblem, gistOf, todoProgress } from './problems.js';

/** It gives the latest prompt, unless the title is that already. */
export function promptBesideTitle(session: Session): string | undefined {
  return session.task === titleOf(session) ? undefined : session.task;
}

/** It says what the status is, and for how long. A problem takes the place of "idle" or "busy". */
export function standingOf(voice: Voice, session: Session): string {
  const { status, updatedAt, lastSeenAt, cutOff } = session;
  const age = voice.age((status === 'offline' && lastSeenAt) || updatedAt);
  const plain = voice.say(status === 'ended' && cutOff ? 'status-cut-off' : `status-${status}`, {
    age,
  });
  const problem = problemOf(session);
  if (!problem)
    return hasBackgroundWork(session) ? `${plain} · ${voice.say('in-background')}` : plain;
  if (!isToldByProblem(session)) return `${plain} · ${describeProblem(voice, problem)}`;
  return problem.kind === 'failed'
    ? voice.say('status-failed', { age })
    : describeProblem(voice, problem);
}

export function hasBackgroundWork({ status, background }: Session): boolean {
  return status === 'idle' && !!background;
}

/** With a problem, such a status would look better than the session is. */
export function isToldByProblem({ status }: Session): boolean {
  return status === 'idle' || status === 'busy' || status === 'stalled';
}

/** A message to this session would have to wait for this. */
export function obstacleTo(session: Session, urgency?: Urgency): Phrase | undefined {
  const { status, obstacle } = session;
  if (urgency === 'now' && canSteer(session))
    return obstacle?.key === 'wait-busy' ? undefined : obstacle;
  if (status === 'offline') return phrase('wait-offline');
  if (status === 'waiting') return phrase('wait-dialog');
  if (status !== 'busy' && status !== 'stalled') return obstacle;
  return phrase(urgency === 'now' ? 'wait-unsteerable' : 'wait-busy');
}

/** It says whether a turn is running that a message can go into. */
export function canSteer({ status, steerable }: Session): boolean {
  return !!steerable && (status === 'busy' || status === 'stalled');
}

/** It says where the session is and what it is doing, a line each. */
export function describeSession(voice: Voice, session: Session): string[] {
  const { owner, cwd, branch, task, tool, todos } = session;
  const [progress, todo] = [todoProgress(voice, todos), activeTodo(todos)];
  const problem = problemOf(session);
  const place = voice.say('session-place', { cwd });
  const topic = topicOf({ ...session, title: session.title === task ? undefined : session.title });
  return [
    `${labelOf(session)} · ${standingOf(voice, session)}`,
    ...(topic ? [voice.say('session-topic', { topic })] : []),
    voice.say('session-owner', { owner }),
    branch ? `${place} (${snippet(branch, 60)})` : place,
    ...(task ? [voice.say('session-task', { task })] : []),
    ...(tool ? [voice.say('session-tool', { tool })] : []),
    ...(progress
      ? [voice.say(todo ? 'session-todos-active' : 'session-todos', { progress, todo: todo ?? '' })]
      : []),
    ...(problem?.text ? [voice.say('session-problem', { text: gistOf(problem, 300) })] : []),
  ];
}
