import type { Finding } from './secret-finding.js';

const PASSWORD =
  '(?!by|com)[a-z]*pass|passphrase|[a-z]*passw(?:or)?d|[a-z]*pwd|pw|psk|密[码碼]|口令|授权码';
const KEY =
  '[a-z]*secrets?|[a-z]*tokens?|(?:api|app|access|secret|private)?keys?|credentials?|auth|salt|sig|signature|pat|sk|[密秘私]钥|令牌';
/** These may follow in the name of a secret. Anything else, as in TOKEN_URL, is only about one. */
const VARIANT = String.raw`(?:_(?:base(?:_64)?|b_64|hex|data|value|hash|old|new|prod|production|staging|test|dev|live|\d+))*$`;
const NAMES_PASSWORD = new RegExp(`(?:^|_)(?:${PASSWORD})${VARIANT}`);
const NAMES_KEY = new RegExp(`(?:^|_)(?:${KEY})${VARIANT}`);
/** A setting such as API_KEY_GOOGLE may hold a secret or be about one, so its value must tell. */
const NAMES_EITHER = /(?:^|_)(?:pass(?:word)?|secret|token|key)_/;
const STRONG = /^(?=.*\d)(?:(?=.*[a-z])(?=.*[A-Z])[^\s/_-]{8,}|[A-Za-z\d]{16,})$/;
const NAMES_NONE =
  /(?:^|_)(?:no|ask|is|has|use|public|pub|cache|primary|foreign|sort)_[a-z]+$|^(?:old)?pwd$/;

/** Kubernetes and XML give a name and its value as two fields, and a call as two arguments. */
const NEXT_FIELD = String.raw`(?:[^A-Za-z]|\\[nt]){1,40}value\\?["']?[:=] ?|, ?(?=["'])(?<=["'], ?)`;
/** This is a name's end and what joins it to its value. After `NAME= ` a shell expects a command. */
const JOINT = new RegExp(
  String.raw`(?:pass|pw|secret|token|key|credential|auth|salt|sig|psk|_(?:pat|sk)\b|密[码碼]|口令|授权码|[密秘私]钥|令牌)[\w-]{0,30}` +
    String.raw`(?<joint>(?:\\?["']|\x60|\*\*)?\]?(?:=(?![=>\s])|[ \t]{1,30}(?::?=|=>)[ \t]{1,3}|:(?:\*\*)?[ \t]{0,30}| ?[：＝是为] ?| is | \| |${NEXT_FIELD}|>| ))(?<quote>\\?["'\x60]?)`,
  'gi',
);
const NAME_START = /(?<=((?:(?<!\\)[\w-]){0,60}))/y;
const SAMPLE = 200;
const BARE = /[^\s"'`\u2026\u3000-\u9fff\uff00-\uffef“”•]{0,200}/y;
/** The other kind of quote is part of a value where it stands inside a word. */
const QUOTED = /(?<=(.))(?:[^"'`\\\n…]|\\[^"\n]|(?<=\w)(?!\1)["'](?=\w)){0,200}/y;
const REST = /[\w+/.=-]*/y;

/** A variable, a path, an address, a template or an example of the form is no secret. */
const STAND_IN =
  /^(?:\$[{(]|\$[A-Za-z_]+\d?(?![^\W_])|\$\d$|[<{[(%*•#&!@\\-](?![\w!@#$%^&*]*\d)|[.~]{0,2}\/[\w.-]*(?:[/.]|$)|\w+:\/\/|your|xxx|\.\.\.)|\$[{(]|•/i;
const PLAIN_WORD =
  /^(?:true|false|null|none|nil|undefined|yes|string|boolean|number|required|optional|unknown|hidden|redacted|pass|passwor[dt]s?|passwd|passphrase|secret|token|pwd|key)$/i;
/** This matches a variable or a label, such as `newPassword`, but not `mysecretpassword`. */
const ABOUT_ONE =
  /^(?=.*(?:[Pp]ass|[Ss]ecret|[Tt]oken|[Pp]wd|[Kk]ey|PASS|SECRET|TOKEN|KEY))(?:[a-z]+[A-Z]|.*[\s_.:-]|[A-Z]+$)/;
const CODE =
  /^[\w$]+(?:\??\.[A-Za-z_$][\w$]*)+!?$|^[\w$.?]+[([<]|^0x\w{0,16}\b|^\/.*\/[a-z]*$|^[A-Za-z]+\d+Array$|^[A-Za-z_]+_\d$/;
const VERSION = /^[~^>=v]*\d+(?:\.\d+){2}/;

/** This finds values that have the name of a secret, in settings, code, commands or prose. */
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
    const isYaml =
      name !== 'PASS' &&
      /^:[ \t]|value: $/.test(joint) &&
      !quote &&
      /^[\w!@#%^*+=~?-]+$/.test(sample);
    const isSetting =
      /^-?[A-Z\d_]+$/.test(name) &&
      (joint === '=' || (isYaml && endsLine(text, from + sample.length)));
    const value = quote ? sample : withoutSequel(sample, isSetting);
    const standsAlone = /^[\s…]?$/.test(text.charAt(from + value.length));
    const isInQuery = /[?&]/.test(text.charAt(lead - 1));
    const isParameter = joint === '=' && (name.startsWith('--') || isInQuery);
    // The next item of a list is no more certain than the next word of a sentence.
    const isProse = /is|[ ,|是为]$/.test(joint) && !/[:=]/.test(joint);
    const isLiteral =
      !isProse &&
      (!!quote || isTag || isSetting || isParameter || (standsAlone && !/ =/.test(joint)));
    if (!isSecret(name, value, { isLiteral, isSetting, isQuoted: !!quote })) continue;
    const rest = value.length >= SAMPLE ? read(REST, from + value.length)[0] : '';
    const to = from + value.length + rest.length;
    found.push({ lead: lead - Number(isTag || isInQuery), from, to, by: 'name', name });
  }
  return found;
}

function endsLine(text: string, at: number): boolean {
  return /^(?:[\r\n…]| +#|$)/.test(text.slice(at, at + 4));
}

/** The next parameter, a closing tag and the punctuation around a value are no part of it. */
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
  const isStandIn = STAND_IN.test(isSetting ? value.replace(/^[!@#*](?=\w)/, '') : value);
  if (value.length < 4 || isStandIn || VERSION.test(value) || /^\s/.test(value)) return false;
  if (!isQuoted && !isSetting && CODE.test(value)) return false;
  const words = name
    .replace(
      /(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|-|(?=授权码$|(?<!授)\p{Script=Han}{2}$)/gu,
      '_',
    )
    .toLowerCase();
  if (NAMES_NONE.test(words) && !(words === 'pwd' && name !== 'PWD')) return false;
  const isWords = /^[\p{L}\s_.,:'-]+$/u.test(value);
  const isPlain =
    PLAIN_WORD.test(value) || (ABOUT_ONE.test(value) && (!isSetting || value.includes('_')));
  if (NAMES_PASSWORD.test(words)) {
    // A test that passes and a compiler's pass have the same name.
    if (words.endsWith('pass') && !isSetting && !/_pass$/i.test(name))
      return /^(?=.*\d)(?=.*[A-Za-z])[^\s_/]{8,}$/.test(value);
    if (!isWords)
      return isSetting || (/\d|\w[!@#$%^&*]|\w=+$/.test(value) && (isLiteral || value.length >= 6));
    return isLiteral && !isPlain && (isSetting || /^[ -~]{6,}$/.test(value));
  }
  if (!NAMES_KEY.test(words)) return isSetting && NAMES_EITHER.test(words) && STRONG.test(value);
  if (value.length < 8 || /\s/.test(value)) return false;
  if (isWords) return isSetting && /SECRET|TOKEN|API_?KEY/.test(name) && !isPlain;
  // Every table has keys and every parser tokens, whose values are names with a number at most.
  if (/^_*(?:keys?|tokens?|auth|sig|signature)$/.test(words) && !isSetting)
    return /^[\w+/.=%$-]+$/.test(value) && /\d[A-Za-z]+\d|\d{4}|[a-z]\d{3}$|\w=+$/i.test(value);
  return (
    /\d|\w=+$/.test(value) && /^[!-~]+$/.test(value) && (/\D/.test(value) || !words.endsWith('s'))
  );
}
