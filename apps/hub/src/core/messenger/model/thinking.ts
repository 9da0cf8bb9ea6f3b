const TAG = '(?:think|thinking|thought)';
const OPENING_BLOCKS = new RegExp(String.raw`^(?:\s*<${TAG}>[^]*?(?:</${TAG}>|$))+`, 'i');
const UNOPENED = new RegExp(String.raw`^[^]*?</${TAG}>`, 'i');
const ANY_BLOCK = new RegExp(String.raw`<${TAG}>[^]*?(?:</${TAG}>|$)`, 'gi');
const ANY_TAG = new RegExp(`</?${TAG}>`, 'i');

/**
 * Takes out the reasoning that some models put in their text. A block has no end when the model was
 * cut off, and no start when the server's template opened it. The SDK's middleware knows neither.
 */
export function withoutThinking(text: string, given: string): string {
  const rest = text.replace(OPENING_BLOCKS, '');
  // Where the model was given such a tag, a later one is likely to be that, repeated.
  if (ANY_TAG.test(given)) return rest.trim();
  return rest.replace(ANY_BLOCK, '').replace(UNOPENED, '').trim();
}
