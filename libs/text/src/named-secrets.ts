import type { Finding } from './secret-finding.js';

const PASSWORD = 'pass|passphrase|[a-z]*passw(?:or)?d|pwd|pw|密码|口令';
const KEY =
  '[a-z]*secrets?|[a-z]*tokens?|(?:api|app|access|secret|private)?keys?|credentials?|auth|salt|sig|signature|密钥|秘钥|令牌';
/** What may follow in the name of a secret. Anything else, as in TOKEN_URL, is only about one. */
const VARIANT = String.raw`(?:_(?:base(?:_64)?|b_64|hex|data|value|hash|old|new|prod|production|staging|test|dev|live|\d+))*$`;
const NAMES_PASSWORD = new RegExp(`(?:^|_)(?:${PASSWORD})${VARIANT}`);
const NAMES_KEY = new RegExp(`(?:^|_)(?:${KEY})${VARIANT}`);
const NAMES_NONE =
  /(?:^|_)(?:no|ask|is|has|use|public|pub|cache|primary|foreign|sort)_[a-z]+$|^(?:old)?pwd$/;

/** The end of a name, and what joins it to its value. After `NAME= ` a shell expects a command. */
const JOINT = new RegExp(
  String.raw`(?:pass|pw|secret|token|key|credential|auth|salt|sig|密码|口令|密钥|秘钥|令牌)[\w-]{0,30}` +
    String.raw`(?<joint>(?:\\?["']|\x60|\*\*)?\]?(?:=(?![=>\s])|[ \t]{1,30}(?::?=|=>)[ \t]{1,3}|:(?:\*\*)?[ \t]{0,30}| ?[：＝是为] ?| is | \| |>| ))(?<quote>\\?["'\x60]?)`,
  'gi',
);
const NAME_START = /(?<=((?:(?<!\\)[\w-]){0,60}))/y;
const SAMPLE = 200;
const BARE = /[^\s"'`\u2026\u3000-\u9fff\uff00-\uffef“”•]{0,200}/y;
const QUOTED = /(?:[^"'`\\\n…]|\\[^"\n]){0,200}/y;
const REST = /[\w+/.=-]*/y;

/** A variable, a path, an address, a template or something that is only there to show the form. */
const STAND_IN =
  /^(?:\$[{(]|\$[A-Za-z_]+\d?(?![^\W_])|\$\d$|[<{[(%*•#&!@\\-](?![\w!@#$%^&*]*\d)|[.~]{0,2}\/[\w.-]*(?:[/.]|$)|\w+:\/\/|your|xxx|\.\.\.)|\$[{(]|•/i;
const PLAIN_WORD =
  /^(?:true|false|null|none|nil|undefined|yes|string|boolean|number|required|optional|unknown|hidden|redacted)$|pass|secret|token|pwd|key/i;
const CODE =
  /^[\w$]+(?:\??\.[A-Za-z_$][\w$]*)+!?$|^[\w$.?]+[([<]|^0x|^\/.*\/[a-z]*$|^[A-Za-z]+\d+Array$|^[A-Za-z_]+_\d$/;
const VERSION = /^[~^>=v]*\d+(?:\.\d+){2}/;

/** Values that have the name of a secret, in settings, code, commands or prose. */
export function namedSecrets(text: string): Finding[] {
  const found: Finding[] = [];
  const read = (pattern: RegExp, at: number): RegExpExecArray => {
    pattern.lastIndex = at;
    return pattern.exec(text)!;
  };
  for (const { 0: match, index, groups } of text.matchAll(JOINT)) {
    if (index < (found.at(-1)?.to ?? 0)) continue;
    const { joint, quote } = groups as { joint: string; quote: string };
    const start = read(NAME_START, index)[1]!;
    const name = start + match.slice(0, match.length - joint.length - quote.length);
    const [lead, from] = [index - start.length, index + match.length];
    const isTag = joint === '>' && text[lead - 1] === '<';
    if ((joint === '>' && !isTag) || (joint === ' ' && !name.startsWith('--'))) continue;
    const sample = read(quote ? QUOTED : BARE, from)[0];
    const isSetting = /^-?[A-Z\d_]+$/.test(name) && joint === '=';
    const value = quote ? sample : withoutSequel(sample, isSetting);
    const standsAlone = /^[\s…]?$/.test(text.charAt(from + value.length));
    const isFlag = name.startsWith('--') && joint === '=';
    const isProse = /is|[ |是为]$/.test(joint) && !/[:=]/.test(joint);
    const isLiteral =
      !isProse && (!!quote || isTag || isSetting || isFlag || (standsAlone && !/ =/.test(joint)));
    if (!isSecret(name, value, { isLiteral, isSetting, isQuoted: !!quote })) continue;
    const rest = value.length >= SAMPLE ? read(REST, from + value.length)[0] : '';
    const to = from + value.length + rest.length;
    found.push({ lead: lead - Number(isTag), from, to, by: 'name', name });
  }
  return found;
}

/** Leaves out the next parameter, a closing tag and the punctuation of the code or sentence around. */
function withoutSequel(value: string, isSetting: boolean): string {
  const own = value.split(/[&;,][\w -]{1,40}[=:]|<\/|\\n|&&|\|\|/, 1)[0]!;
  return own.replace(isSetting ? /[,;]$/ : /[,;.:)}\]\\]{1,8}$/, '');
}

interface Place {
  /** It stands where a value does, so a word there is not a variable's name or the rest of a sentence. */
  readonly isLiteral: boolean;
  readonly isSetting: boolean;
  readonly isQuoted: boolean;
}

function isSecret(name: string, value: string, { isLiteral, isSetting, isQuoted }: Place): boolean {
  if (value.length < 4 || STAND_IN.test(value) || VERSION.test(value) || /^\s/.test(value))
    return false;
  if (!isQuoted && !isSetting && CODE.test(value)) return false;
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|-|(?=\p{Script=Han}{2}$)/gu, '_')
    .toLowerCase();
  if (NAMES_NONE.test(words) && !(words === 'pwd' && name !== 'PWD')) return false;
  const isWords = /^[\p{L}\s_.,:'-]+$/u.test(value);
  if (NAMES_PASSWORD.test(words)) {
    // A test that passes and a compiler's pass have the same name.
    if (words.endsWith('pass') && !isSetting && !/_pass$/i.test(name))
      return /^(?=.*\d)(?=.*[A-Za-z])[^\s_/]{8,}$/.test(value);
    if (!isWords) return /\d|\w[!@#$%^&*]/.test(value) && (isLiteral || value.length >= 6);
    return isLiteral && !PLAIN_WORD.test(value) && (isSetting || /^[ -~]{6,}$/.test(value));
  }
  if (!NAMES_KEY.test(words) || value.length < 8 || /\s/.test(value)) return false;
  if (isWords) return isSetting && /SECRET|TOKEN|API_?KEY/.test(name) && !PLAIN_WORD.test(value);
  // Every table has keys and every parser tokens, whose values are names with a number at most.
  if (/^_*(?:keys?|tokens?|auth|sig|signature)$/.test(words) && !isSetting)
    return /^[\w+/.=%$-]+$/.test(value) && /\d[A-Za-z]+\d|\d{4}|[a-z]\d{3}$/i.test(value);
  return /\d/.test(value) && /^[!-~]+$/.test(value) && (/\D/.test(value) || !words.endsWith('s'));
}
