import { phrase, type Voice } from '#phrases';
import type { Phrase, Question, WorkerRequest } from '#protocol';
import { clip, oneLine, quoted, verbatim } from '#text';

/** What is asked, what approving would allow, and how to answer. */
export function describeRequest(voice: Voice, request: WorkerRequest, chars = Infinity): string {
  const { code, label, kind, tool = '', partial, questions = [] } = request;
  const heading = voice.say(
    kind === 'permission' && !tool ? 'request-unnamed' : `request-${kind}`,
    { code, label, tool },
  );
  if (kind === 'question') {
    const example = questions.map(({ multiple }) => (multiple ? '1,2' : '1')).join('; ');
    const asked = questions.map((question) => quoted(describeQuestion(voice, question)));
    return [heading, asked.join('\n>\n'), '', voice.say('how-to-answer', { code, example })].join(
      '\n',
    );
  }
  const detail = spelledOut(request.detail);
  const shown = detail.length > chars ? clip(detail, chars) : detail;
  const body = [
    ...replacementPhrases(request).map((note) => voice.tell(note)),
    kind === 'plan' ? `${quoted(shown)}\n` : verbatim(shown),
  ].join('\n');
  // Nobody is invited to approve what they have not been shown.
  if (partial) return [heading, body, voice.say('request-too-large')].join('\n');
  if (shown !== detail)
    return [
      heading,
      body,
      voice.say('request-cut', { code, count: detail.length - shown.length }),
    ].join('\n');
  return [
    heading,
    body,
    voice.tell(phrase('how-to-approve', { code }), phrase(`effect-${kind}`)),
  ].join('\n');
}

export function replacementPhrases({ replaces = [] }: WorkerRequest): Phrase[] {
  return replaces.map(({ path, isShown }) =>
    phrase(isShown ? 'request-replaces' : 'request-replaces-unseen', { path: oneLine(path) }),
  );
}

/** Characters that would reorder or hide the text under review are each shown by their number. */
export function spelledOut(text: string): string {
  return text.replace(
    /(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (letter) => `<U+${letter.charCodeAt(0).toString(16).toUpperCase()}>`,
  );
}

function describeQuestion(voice: Voice, { text, options, multiple }: Question): string {
  const lines = options.map(
    ({ label, description }, index) =>
      `${index + 1}. ${oneLine(label)}${description ? `: ${oneLine(description)}` : ''}`,
  );
  return [multiple ? `${text} ${voice.say('several-allowed')}` : text, ...lines].join('\n');
}
