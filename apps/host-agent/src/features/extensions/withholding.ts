import { isTable, type Table } from '#documents';
import { MASK } from '#secrets';
import { FLAG, Invocation, isHarmless, isHarmlessStep, isVariable } from './harmless.js';
import { maskSecrets, SECRET_TABLE } from './secrets.js';

const HOLDS_NAMES =
  /^(?:kind|type|transport|event|matche[rs]|name|description|statusMessage|path|source|scopes|env_http_headers|env_vars|\w+_env_var|\w*[tT]ools)$/;
const OPTION_WITH_VALUE = /^(--?[a-zA-Z][\w-]*|[A-Z][A-Z_]*|[A-Z][\w-]*(?=: ))(=|: )(.+)$/s;
const ADDRESS = /^([a-z][\w+:-]*:\/\/)(?:([^/?#]*)@)?([^/?#]*)([^?#]*)(.*)$/s;
const HOST = /^(?:[\w.-]*|\[[\da-f:]+\]|\$\{\w+\})(?::(?:\d+|\$\{\w+\}))?$/;
const QUOTED = String.raw`'[^']*'|"(?:\\.|[^"\\])*"`;
const SHELL_TOKEN = new RegExp(
  String.raw`(?<operator>\d?[<>]+&?|[;|&()\n])|(?:[^\s;|&<>()'"\\]|\\.|${QUOTED}|['"\\])+`,
  'gs',
);

/**
 * Replaces each argument that is not known to be harmless, in a value whose known secrets are
 * already replaced. `kept` is what the host's owner has said is harmless.
 */
export class Withholding {
  private readonly kept: Set<string>;

  constructor(
    private readonly substitute: (place: string) => string = () => MASK,
    kept: string[] = [],
  ) {
    const words = maskSecrets(kept).flatMap((text) => [
      text,
      ...(text.match(SHELL_TOKEN) ?? []).map(unquoted),
    ]);
    this.kept = new Set(words.map(withMasks));
  }

  /** Takes an entry of an agent's settings, in any format. Text outside a table is the name of one. */
  entry<Value>(value: Value): Value {
    if (Array.isArray(value)) return value.map((each: unknown) => this.entry(each)) as Value;
    return (isTable(value) ? this.table(value) : value) as Value;
  }

  /** Takes a line for a shell. */
  command(text: string, place = 'command'): string {
    let [invocation, option, isDocument] = [new Invocation(), '', false];
    return text.replace(SHELL_TOKEN, (token: string, operator?: string) => {
      if (operator) {
        isDocument ||= operator === '<<';
        // What follows a bracket or a redirection, or is in a here-document, is not a program.
        invocation = new Invocation(/[;|&(\n]$/.test(operator) && !isDocument);
        option = '';
        return token;
      }
      const word = unquoted(token);
      const safe = this.word(word, option, invocation, place);
      option = word;
      return safe === word ? token : safe;
    });
  }

  private table(table: Table): Table {
    const { command, args } = table;
    const field = (name: string, value: unknown): unknown => {
      if (HOLDS_NAMES.test(name) || (SECRET_TABLE.test(name) && isTable(value))) return value;
      if (name === 'args' && Array.isArray(args)) return this.words([command, ...args]).slice(1);
      if (name === 'command' && Array.isArray(value)) return this.words(value);
      if (Array.isArray(value)) return value.map((each) => field(name, each));
      if (typeof value !== 'string') return this.entry(value);
      return name === 'command' && !isHarmless(value)
        ? this.command(value)
        : this.value(value, '', name);
    };
    return Object.fromEntries(
      Object.entries(table).map(([name, value]) => [name, field(name, value)]),
    );
  }

  private words(words: unknown[]): unknown[] {
    const invocation = new Invocation();
    return words.map((each, index) => {
      const safe = this.word(String(each), String(words[index - 1]), invocation, String(index));
      return safe === String(each) ? each : safe;
    });
  }

  private word(word: string, option: string, invocation: Invocation, place: string): string {
    const expected = invocation.take(word, option);
    if (FLAG.test(word) || this.kept.has(withMasks(word))) return word;
    if (invocation.isShell && /^-l?c$/.test(option)) {
      const script = this.command(word, place);
      // A script with a hole in it would do something else, so it is copied whole or not at all.
      return script === word || this.substitute(place) === MASK ? script : this.substitute(place);
    }
    const [, name, joint = '', value = ''] = OPTION_WITH_VALUE.exec(word) ?? [];
    if (name && (FLAG.test(name) || !name.startsWith('-')))
      return (
        name + joint + this.value(value, name, place, name.startsWith('-') ? expected : undefined)
      );
    return this.value(word, option, place, expected);
  }

  private value(word: string, option: string, place: string, expected?: RegExp): string {
    if (this.kept.has(withMasks(word))) return word;
    if (ADDRESS.test(word)) return this.address(word, place, !!expected);
    return expected?.test(word) || isHarmless(word, option) ? word : this.substitute(place);
  }

  /** The host stays, so that one can see where it leads. */
  private address(word: string, place: string, isPackage: boolean): string {
    const [, scheme = '', login, host = '', path = '', query = ''] = ADDRESS.exec(word)!;
    // A password with a slash in it leaves no part that can be trusted.
    if (!HOST.test(host) || (!isPackage && (path + query).includes('@')))
      return this.substitute(place);
    const part = (text: string, isSafe: boolean, name: string | number): string =>
      isSafe || this.kept.has(text) ? text : this.substitute(`${place}_${name}`);
    // On the web a token may stand for the user or be a step. Elsewhere a step names a database.
    const isWeb = /http|ws/.test(scheme);
    const [user = '', password] = login?.split(/:(.*)/s) ?? [];
    const isUser = isVariable(user) || (/^[a-z_-]{0,20}$/.test(user) && (!isWeb || !!password));
    const isLogin = isUser && (!password || isVariable(password));
    const steps = path.split('/').map((step, index) => {
      const isName = (isPackage || !isWeb) && /^[\w.@-]+$/.test(step);
      return part(step, isName || isHarmlessStep(step), index);
    });
    const isQuery = query
      .slice(1)
      .split('&')
      .every((pair) => /^[\w.-]+=/.test(pair) && isHarmless(pair.replace(/^[^=]*=/, '')));
    return [
      scheme,
      login === undefined ? '' : `${part(login, isLogin, 'login')}@`,
      host,
      steps.join('/'),
      query && query[0]! + part(query.slice(1), isQuery, 'query'),
    ].join('');
  }
}

/** Gives the value as it may be shown off this host. `at` is where in its file the value is. */
export function maskArguments<Value>(value: Value, at: string[] = []): Value {
  const [safe, withholding] = [maskSecrets(value, at), new Withholding()];
  // A switch may name a hook by its command.
  const isCommand = typeof safe === 'string' && at.some((key) => key.startsWith('hook'));
  return isCommand ? (withholding.command(safe) as Value) : withholding.entry(safe);
}

function unquoted(token: string): string {
  return token.replace(new RegExp(QUOTED, 'gs'), (quoted) => quoted.slice(1, -1));
}

/** An owner names an argument as their file has it, whatever secret in it has become a variable. */
function withMasks(word: string): string {
  return word.replace(/\$\{\w+\}/g, MASK);
}
