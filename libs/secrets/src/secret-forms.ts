// Every repetition here is bounded, or consumes what it has read, so time is linear in the text.
import { namedSecrets } from './named-secrets.js';
import type { Finding } from './secret-finding.js';

/** In JSON a word may follow the two characters `\n`. */
const WORD_START = String.raw`(?:(?<![A-Za-z\d_])|(?<=\\[nt]))`;
const USER = String.raw`[^\s:/"'\x60]{0,100}`;
const NO_PORT = String.raw`(?!\d{1,5}[/?#,;)])`;
const NO_PLACEHOLDER = String.raw`(?![$<{%*[•]{1,2}[A-Za-z_({*•]|\$\d|(?:pass(?:word)?|pwd?|secret|token)@)`;
const SAME_COMMAND = String.raw`\b[^\n;|&]{0,200}? `;
const ARGUMENT = String.raw`["']?${NO_PLACEHOLDER}((?<=')[^'\n]{1,200}|(?<=")[^"\n]{1,200}|[^\s"'\x60;|&<>()-][^\s"'\x60;|&<>()]*)`;

/** In a sentence, only a word with a digit that is no file and no algorithm is taken for a password. */
const SPOKEN = String.raw`[ :：*"'\x60“「]{0,5}(?!sha\d|base\d|argon|pbkdf|utf)(?=[\w!@#$%^&*+-]{0,60}\d)([A-Za-z\d][\w!@#$%^&*+-]{5,60})(?![\w!@#$%^&*+/(=-]|\.\w)`;

// Each form ends in the secret, as its only group. What comes before is kept, to tell what it was.
const PREFIXED = new RegExp(
  String.raw`${WORD_START}(?:sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AKIA|ASIA|LTAI|AIza|GOCSPX-|ya29\.|hvs\.|hf_|npm_|pypi-|am_[a-z]{1,20}_|eyJ|(?:bot)?\d{8,10}:AA)(?=[\w.-]{0,200}[\dA-Z])([\w-][\w.-]{11,})`,
  'g',
);
const PLACES = [
  String.raw`\b(?:[Bb]earer|Basic|Authorization:(?: [Tt]oken)?) (?![./])(?=[\w+/.=-]{0,200}[\d=])([\w+/.=~-]{8,})`,
  // A password in an address may hold an @, or else a slash.
  String.raw`://${USER}:${NO_PORT}${NO_PLACEHOLDER}([^\s/"'\x60]{1,200}|[^\s@"'\x60]{1,200})(?=@[\w[$])`,
  String.raw`(?<![\w.-])[\w.-]{1,60}:${NO_PLACEHOLDER}([^\s/"'\x60]{1,200})(?=@(?:tcp|unix)\()`,
  String.raw`https?://(?=[\w-]{0,100}\d)([\w-]{20,100})(?=@\w)`,
  // Whoever has the address of a webhook can post to it.
  String.raw`\b(?:hooks\.slack\.com|hooks\.zapier\.com|discord(?:app)?\.com/api/webhooks|open\.(?:feishu\.cn|larksuite\.com)/open-apis/bot|webhook\.office\.com)/([\w@/-]{16,})`,
  String.raw`\bcurl${SAME_COMMAND}(?:-u ?|--user[ =])["']?${USER}:${ARGUMENT}`,
  String.raw`\b(?:mysql|mysqldump|mysqladmin|mariadb)${SAME_COMMAND}-p${ARGUMENT}`,
  String.raw`\b(?:sshpass -p ?|docker login${SAME_COMMAND}-p |mongo(?:sh|dump|restore)?${SAME_COMMAND}-p |sqlcmd${SAME_COMMAND}-P |redis-cli${SAME_COMMAND}(?:-a|AUTH) )${ARGUMENT}`,
  String.raw`\becho (?:-n )?${ARGUMENT}(?=["']? ?\| ?(?:sudo -S|[^\n;|&]{0,200}--password-stdin))`,
  // These are the lines of .netrc and .pgpass.
  String.raw`\bmachine \S{1,100}[^A-Za-z]{1,30}login \S{1,100}[^A-Za-z]{1,30}password ${ARGUMENT}`,
  String.raw`(?<![\w.*-])[\w.*-]{1,100}:(?:[56]43\d|\*):[\w*-]{1,60}:[\w-]{1,60}:([^\s"'\x60]{4,200})`,
  String.raw`(?:(?<!no-|ask-)(?:[Pp]assword|PASSWORD)(?: is| to)?|(?:require|store|key)pass|secret_access_key):? (?=\S{0,60}[A-Za-z])${SPOKEN}`,
  String.raw`(?:密[码碼]|口令|[密秘私]钥|令牌)(?:就?是|(?:修?改|[设重]置?)?[为成])?${SPOKEN}`,
  String.raw`\b(?:IDENTIFIED BY|identified by|PASSWORD|with password) (?=')${ARGUMENT}`,
  String.raw`\b[Cc]ookie: (?=[\w.-]{1,60}=[^\s;]{8})([^\n"']+)`,
].map((form) => new RegExp(form, 'g'));

const BASE64 = String.raw`[A-Za-z\d+/]`;
/** Checksums, pictures, public keys and parts of an address are as random as a key, and no secret. */
const LONG_WORD =
  /(?:(?<![\w+/.%\\-])|(?<=\\[nt]|\.\w{1,8}-\d{1,6}-))(?<!base64,|h1:|SHA256:|ssh-[a-z\d]{3,7} |nistp\d{3} )(?!sha\d{1,3}-)[\w+/-]{32}[\w+/-]*={0,2}/g;
/** A key is in one of Base64's two alphabets, while a path mixes slashes with dashes. */
const ONE_ALPHABET = /[A-Za-z\d+/]{32}|[\w-]{32}/;
/** A line's end may be flattened, and a quote mark, a line number or a file name may follow it. */
const NEXT_LINE = String.raw`(?:\r?\n|(?:\\r)?\\n| )(?:[^\n]{0,100}?(?:[ \t>→│|:+-]|\\t))??`;
const LAST_LINE = new RegExp(
  String.raw`${NEXT_LINE}(${BASE64}{2,76}={0,2})(?=\r?$|\\[rn]|…| (?:\d+ )?\S{0,100}-----END)`,
  'my',
);
const BEFORE_END = new RegExp(
  String.raw`(?<!${BASE64})(${BASE64}{2,76}={0,2})(?=\r?\n[^\n•]{0,100}-----END [A-Z ]{0,20}PRIVATE KEY)`,
  'g',
);
const KEY_LINE_CHARS = 60;

/** The secrets that can be told without the rule set, which is too large for the console to load. */
export function secretForms(text: string): Finding[] {
  const placed = PLACES.flatMap((form) => [...text.matchAll(form)]);
  return [
    ...Array.from(text.matchAll(PREFIXED), (match) => ending(match, 'prefix')),
    ...placed.map((match) => ending(match, 'place')),
    ...namedSecrets(text),
    ...randomWords(text),
  ];
}

/** These include the lines of a private key, of which a reply may show any part, behind any margin. */
function randomWords(text: string): Finding[] {
  const found: Finding[] = [];
  for (const { 0: word, index } of text.matchAll(LONG_WORD)) {
    if (!looksRandom(word)) continue;
    const to = index + word.length;
    // The marks of a diff, and a line number from grep, are no part of it.
    const from = index + (/^(\d*-|\+)/.exec(word)?.[0].length ?? 0);
    found.push({ lead: index, from, to, by: 'random' });
    LAST_LINE.lastIndex = to;
    const last = word.length >= KEY_LINE_CHARS && LAST_LINE.exec(text);
    if (last && /=$|[a-z][A-Z]|[A-Za-z]\d+[A-Za-z]/.test(last[1]!))
      found.push({ ...ending(last, 'random'), lead: index });
  }
  const ends = text.includes('-----END ') ? [...text.matchAll(BEFORE_END)] : [];
  return [...found, ...ends.map((match) => ending(match, 'random'))];
}

/** Names and paths are mostly syllables, while random letters keep changing case. */
function looksRandom(word: string): boolean {
  const sample = word.slice(0, 200).replace(/A{4,}/g, 'A');
  const isKeyLine = /^-?(?=.*\d)[A-Za-z\d+/]{64,77}$/.test(word);
  const share = (pattern: RegExp): number => 1 - sample.replace(pattern, '').length / sample.length;
  return (
    ONE_ALPHABET.test(word) &&
    /[g-zG-Z]/.test(sample.slice(2)) &&
    Math.min(share(/[a-z]/g), share(/[A-Z]/g)) > 0.1 &&
    share(/[A-Z]?[a-z]{3,}|[A-Z]{4,}|[_/-]/g) < (isKeyLine ? 0.75 : /\d/.test(sample) ? 0.6 : 0.4)
  );
}

function ending({ 0: whole, 1: secret, index }: RegExpExecArray, by: Finding['by']): Finding {
  const to = index + whole.length;
  return { lead: index, from: to - secret!.length, to, by };
}
