import type { HubClient } from '#client';
import { getProposal } from '#features/proposals';
import { listRequests } from '#features/requests';
import { getTurnEnding } from '#features/transcripts';
import type { Proposal, StepProgress, TurnEnding } from '#protocol';
import { quoted } from '#text';
import { problemHeading, progressPhrases } from '#wording';
import { CHECK_FAILED, TIMED_OUT, type JsonOption } from '../../core/options.js';
import { print, printJsonLine, remark, voice } from '../../core/output.js';
import { describeRequestHere } from '../requests/index.js';
import { wholeMessage } from '../transcripts/messages.js';

/** A message that was not delivered exits with 1, as any other failure does. */
const TURN_FAILED = 2;

type Emit = (event: object, words?: string, write?: (text: string) => void) => void;

/** This is `--wait`. Standard output gets only the worker's reply, or under `--json` an event on each line. */
export async function awaitReply(
  hub: HubClient,
  confirmed: Proposal,
  { json, timeout }: JsonOption & { timeout?: number },
): Promise<void> {
  const emit: Emit = (event, words, write = remark) =>
    json ? printJsonLine(event) : words ? write(words) : undefined;
  const late = timeout === undefined ? undefined : AbortSignal.timeout(timeout);
  try {
    await followSteps(hub, confirmed, emit, late);
  } catch (error) {
    if (!late?.aborted) throw error;
    const { code } = confirmed;
    const message = `Gave up waiting after ${voice.duration(timeout!)}. ${code} stays confirmed, so do not send it again; \`agentmesh wait\` waits on.`;
    emit({ event: 'timeout', code, message }, message);
    process.exitCode ||= TIMED_OUT;
  }
}

async function followSteps(
  hub: HubClient,
  confirmed: Proposal,
  emit: Emit,
  late?: AbortSignal,
): Promise<void> {
  const told = new Set<string>();
  const isNews = (news: string): boolean => !told.has(news) && !!told.add(news);
  const tellRequests = async (): Promise<void> => {
    for (const request of await hub.call(listRequests, {}, late))
      if (
        confirmed.steps.some(({ session }) => session === request.session) &&
        isNews(request.code)
      )
        emit({ event: 'request', ...request }, describeRequestHere(request));
  };

  const { id, code } = confirmed;
  emit({ event: 'confirmed', id, code });
  for (let index = 0; index < confirmed.steps.length; index++) {
    let step: StepProgress;
    for (let wait = 0; ; wait = 1) {
      step = (await hub.call(getProposal, { id, wait }, late)).steps[index]!;
      const { action, session, state, reason, output } = step;
      if (!step.moving && isNews(`${index} ${reason?.key}`)) {
        const words = voice.tell(...progressPhrases(code, step));
        emit(
          { event: action.kind, session, state, message: voice.tell(reason!), output },
          output ? `${words}\n${quoted(output)}` : words,
        );
      }
      if (state !== 'waiting' && state !== 'dispatched') break;
      await tellRequests();
    }
    const { state, session, turn, label, output } = step;
    if (state !== 'done') process.exitCode ||= output === undefined ? 1 : CHECK_FAILED;
    if (!turn || !session) continue;

    let ending: TurnEnding;
    do {
      await tellRequests();
      ending = await hub.call(getTurnEnding, { session, turn, wait: 2 }, late);
    } while (ending.state === 'working');
    const { message } = ending;
    const text = message?.length ? await wholeMessage(hub, session, message.id) : message?.text;
    if (ending.state === 'finished')
      emit({ event: 'answer', session, state: ending.state, text }, text, print);
    else {
      const { problem } = ending;
      emit(
        { event: 'answer', session, state: ending.state, text, problem },
        `${problem ? problemHeading(voice, label, problem) : voice.say(`notice-${ending.state}`, { label })} ${text ?? problem?.text ?? ''}`,
      );
      process.exitCode ||= TURN_FAILED;
    }
  }
}
