// Only characters that cannot mean anything to a shell are ever hidden, so that masking a command
// never hides what it does.

/** Keys that announce themselves. The prefix is kept, so that one can still tell what it was. */
const PREFIXED =
  /\b(sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AKIA|ASIA|LTAI|AIza|ya29\.|hf_|npm_|pypi-|am_[a-z]+_|eyJ|\d{8,10}:AA)(?=[\w.-]{0,200}[\dA-Z])[\w-][\w.-]{11,}/g;
/** A value that has a secret's name, and a digit in it, as a variable's name seldom has. */
const NAMED =
  /((?:key|secret|token|passw(?:or)?d|credential)s?["']?[ \t]{0,3}[:=][ \t]{0,3}["']?|--(?:api-key|token|password)[ =]|\b(?:Bearer|Basic) )(?![./])(?=[\w+/.=-]{0,200}\d)[\w+/.=-]{8,}/gi;
const IN_ADDRESS = /(:\/\/[\w.%-]{0,100}:)[\w.%+=~-]+(?=@)/g;
/** The body of a PEM file, which a reply may show only part of. */
const KEY_LINE = /(^[>+ \t-]{0,8}|\\n|KEY----- )(?![\da-f]{64})[A-Za-z0-9+/]{64,76}(?=$|\\n| )/gm;

/** Hides what looks like an API key, a token or a password. It goes by form, so it can miss one. */
export function masked(text: string): string {
  return [PREFIXED, NAMED, IN_ADDRESS, KEY_LINE].reduce(
    (rest, pattern) => rest.replace(pattern, '$1•••'),
    text,
  );
}
