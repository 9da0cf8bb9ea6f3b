// Lists what is known to be harmless in a command. A password can look like anything, so all else is withheld.

const VARIABLE = String.raw`(?:\$\{\w+\}|\$[A-Za-z_]\w*|\$[\d@?]|\{env:\w+\}|•••)`;
/** `$ecret1` may be a password, so a variable that stands alone is in braces or in one case. */
const LONE_VARIABLE = String.raw`(?:\$\{\w+\}|\$[A-Z_][A-Z\d_]*|\$[a-z_]+|\$[\d@?]|\{env:\w+\}|•••)`;
const STEP = String.raw`(?:[\p{L}\d_.@+*-]|${VARIABLE})`;
const COMMON =
  /^(?:mcp|mcp-server|sse|stdio|https?|stream(?:able-?http)?|api|v\d{1,2}|messages|serve|server|start|run|exec|gateway|latest|true|false|on|off|none|auto|debug|info|warn|error|check|fix|format|lint|test|build|status|add|diff|localhost|127\.0\.0\.1|0\.0\.0\.0|(?:application|text)\/[a-z-]+)$/i;

const ANYWHERE = [
  COMMON,
  /^(?:\d{1,2}|[^\p{L}\p{N}]{0,2})$/u,
  // This matches a variable, alone or as the value of a header or a setting.
  new RegExp(String.raw`^(?:[\w.-]+[=:] ?)?(?:(?:Bearer|Basic|Token) )?${LONE_VARIABLE}$`),
  // This matches a path. Only a folder may have a space in its name, as a command's last word could be anything.
  new RegExp(
    String.raw`^(?!/[^/]*\d[^/]*$)(?:~|\.\.?|[A-Z]:|${VARIABLE})?(?:[\\/][\p{L}\d_.@+*-]*(?:(?: [A-Z]\w*)+(?=[\\/]))?)+$`,
    'u',
  ),
  /^[\w./*-]+\.(?:[cm]?[jt]sx?|py|sh|rb|php|jar|dll|exe|jsonl?|ya?ml|toml|md|txt|log|db|sqlite3?)$/,
  /^\.[a-z_][a-z_./[\]-]*$/,
  /^@[a-z\d][a-z\d._-]*\/[a-z\d._-]+(?:@[\w.^~-]+)?$/,
];

/** These options say how a server runs. Each is listed with the values that it takes. */
const AFTER_OPTION: [RegExp, RegExp][] = [
  [/^--(?:[a-z-]+-)?(?:port|timeout|limit|size|retries|max-[a-z-]+)$/, /^\d{1,7}[a-z]{0,2}$/],
  [
    /^--(?:transport|host|log-?level|region|browser|mode|format|model|context|toolsets|tools|caps|features|language|locale)$/,
    /^[a-z\d][a-z\d_.,-]*$/,
  ],
  [/^--(?:local-)?timezone$/, /^(?:UTC|[A-Z]\w+\/\w+)$/],
];

/** The first word after one of these, past its own options, names what it runs. */
const RUNNER =
  /^(?:npx|bunx?|p?npm|pnpx|yarn|node|deno|tsx|uvx?|pipx|poetry|python[\d.]*|ruby|php|java|dotnet|go|cargo|make|git|docker|podman|(?:ba|z)?sh|cmd|env|exec|sudo|xargs|command|if|then|else|do|!)(?:\.exe|\.cmd)?$/;
const RUNNER_VERB = /^(?:run|exec|dlx|tool|x|\/c)$/;
const RUNNER_SWITCH =
  /^(?:--|-[yqitumrsA0]{1,3}|-jar|--(?:yes|quiet|silent|rm|init|interactive|frozen|offline|isolated|bun|read-only|(?:no|allow)-[a-z-]+))$/;

/** This matches a program, a package, an image or a script. What has a password has a colon and then an @. */
const NAME = /^(?![^:]*:[^/]*@(?!sha256:))[\w@][\w@./:+=~^[\]-]*$/;
const PLACE = new RegExp(String.raw`^(?:${STEP}|[~/:,=])+$`, 'u');
const CONTAINERS = /^(?:docker|podman)/;
const PACKAGES = /^(?:npx|bunx|p?npm|uvx?|pipx|node)/;
/** These options of runners take a value. Each is listed with the values that are harmless. */
const RUNNER_OPTIONS: [runner: RegExp, option: RegExp, value: RegExp][] = [
  [CONTAINERS, /^(?:-e|--env)$/, /^[A-Z_]+\d?[A-Z_]*$/],
  [CONTAINERS, /^(?:-p|--publish)$/, /^[\d.:]+$/],
  [CONTAINERS, /^(?:-[vw]|--(?:volume|mount|workdir|env-file))$/, PLACE],
  [CONTAINERS, /^--(?:name|net|network|platform|pull|entrypoint|add-host)$/, NAME],
  [PACKAGES, /^(?:-p|--(?:from|with|package|spec|python|directory|project|import))$/, NAME],
];

export const FLAG = /^(?:--[a-z][a-zA-Z\d-]*|-[a-zA-Z]{1,3}|--?|-\d)$/;

export function isHarmless(word: string, option = ''): boolean {
  return (
    ANYWHERE.some((form) => form.test(word)) ||
    AFTER_OPTION.some(([name, value]) => name.test(option) && value.test(word))
  );
}

/** A step is one segment of an address's path. */
export function isHarmlessStep(step: string): boolean {
  return step === '' || COMMON.test(step) || isVariable(step);
}

export function isVariable(text: string): boolean {
  return new RegExp(`^${LONE_VARIABLE}$`).test(text);
}

/** Follows a command's words for as long as they say what is run: `docker run -i --rm IMAGE`. */
export class Invocation {
  private runner = '';

  constructor(private isOpen = true) {}

  get isShell(): boolean {
    return /^(?:ba|z)?sh$/.test(this.runner);
  }

  /** Says what the next word must look like to be harmless, if its place makes it so. */
  take(word: string, option: string): RegExp | undefined {
    if (!this.isOpen) return undefined;
    const valueOf = (name: string): RegExp | undefined =>
      RUNNER_OPTIONS.find(([runner, each]) => runner.test(this.runner) && each.test(name))?.[2];
    if (valueOf(option)) return valueOf(option);
    if (word.startsWith('-')) {
      // After an option that may take a value, nobody can tell which word is the package.
      this.isOpen = word.includes('=') || RUNNER_SWITCH.test(word) || !!valueOf(word);
      return valueOf(word.split('=', 1)[0]!);
    }
    if (/^[A-Za-z_]\w*=(?!=)/.test(word)) return undefined;
    const program = word.split(/[\\/]/).at(-1)!;
    if (RUNNER.test(program)) this.runner = program;
    else this.isOpen = !!this.runner && RUNNER_VERB.test(word);
    return NAME;
  }
}
