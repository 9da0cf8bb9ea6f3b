import { screenText, type Screen } from '#tmux';

const RETRYING =
  /(?:(Cooling down)|Trying to reach .* \(Attempt \d|taking a bit longer, we're still on it).*esc to cancel/;

/** Gemini CLI records nothing of a request that it is trying again. Its notice counts down, so is not quoted. */
export function retryOn(screen: Screen): string | undefined {
  const lines = screenText(screen).split('\n');
  const notice = lines[lines.findLastIndex((line) => /^─{20}/.test(line)) - 1] ?? '';
  const found = RETRYING.exec(notice);
  if (!found) return undefined;
  return found[1] ? 'Rate limit reached' : 'Trying to reach the model';
}
