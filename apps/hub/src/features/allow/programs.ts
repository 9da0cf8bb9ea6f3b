const oneOf = (names: string): RegExp =>
  new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`, 'i');

/** These change the shell's directory or state, and so what every later command means. */
const CHANGES_THE_SHELL = oneOf(`
  cd chdir pushd popd \\. source eval exec export unset set setopt unsetopt shopt alias unalias hash
  declare typeset local readonly let read readarray mapfile getopts trap enable autoload zmodload
  emulate builtin command noglob nocorrect repeat - umask`);

/** After the name of a script or a module, the arguments of these go to that. */
const INTERPRETER = oneOf('(ba|z|da)?sh node(js)? python[\\d.]* ruby perl npx bunx');

const RUNS_ITS_ARGUMENTS = oneOf(`
  (a|k|c|tc|fi|mk)sh pwsh powershell cmd busybox su sudo doas pkexec runuser env xargs parallel find fd
  time timeout nice ionice nohup setsid stdbuf watch flock chroot unshare nsenter taskset strace ltrace
  gdb lldb script expect ssh scp rsync tmux screen at crontab systemd-run open xdg-open osascript
  [gmn]?awk g?sed tar zip vim? nvim ex ed emacs less man printf test sqlite3 psql mysql
  deno tsx ts-node php lua(jit)? r(script)? java pypy3? uvx pipx pnpx cross-env dotenv concurrently
  nodemon direnv mise nix(-shell)? corepack xcrun caffeinate`);

/** The first argument of these says what they do. */
const HAS_SUBCOMMANDS = oneOf(`
  npm pnpm yarn bun git gh cargo go dotnet pip3? uv poetry pipenv conda bundle composer make just
  gradlew? mvnw? docker podman kubectl`);

const SUBCOMMAND_THAT_RUNS = oneOf(`
  exe?c? x dlx create init explore node eval shell run env tool config set alias extension
  rebase bisect submodule filter-branch difftool mergetool grep clone compose container workspaces?`);
const RUNS_A_NAMED_SCRIPT = oneOf('npm pnpm yarn');
/** A package has these scripts without defining them: they are built in, or are installed programs. */
const SCRIPT_THAT_RUNS = oneOf('env exec node tsx ts-node cross-env dotenv concurrently nodemon');

/** A request offers a wildcard only for what is known to be everyday work. */
const EVERYDAY_PROGRAM = oneOf(
  'touch mkdir ls echo pytest jest vitest tsc eslint prettier ruff mypy',
);
const EVERYDAY_SUBCOMMAND = oneOf(`
  test build check lint fmt format vet clippy version view list ls outdated status diff log show add commit`);
/** After `test` or `build`, these take further tasks, as in `make test deploy`, or can publish. */
const GOES_FURTHER = oneOf('make just gradlew? mvnw? docker podman kubectl');
/** Whatever these are given to read, they only print some of it. */
const FILTER = oneOf('cat head tail wc [ef]?grep cut tr jq');

/** With one of these, an everyday program runs another, or works in another directory. */
const OPTION_THAT_RUNS =
  /^(-C|--?(exec|toolexec|vettool|ldflags|eval|(script-)?shell|scr[\w-]*|node-[\w-]*|git|config[\w.-]*|(user|global)c\w*|(upload|receive)-pack|ext-diff|output|prefix?|cwd|dir(ectory)?|manifest-path)(=|$)|[A-Z_]+=)/;

const nameOf = (program: string): string => program.split('/').at(-1)!;

export function changesTheShell([program]: string[]): boolean {
  return CHANGES_THE_SHELL.test(program!);
}

export function isFilter([program]: string[]): boolean {
  return FILTER.test(program!);
}

export function isOptionThatRuns(word: string): boolean {
  return OPTION_THAT_RUNS.test(word);
}

/** Tells whether further arguments after these words could be any command at all. */
export function runsWhatFollows([program, ...others]: string[]): boolean {
  const name = nameOf(program!);
  if (INTERPRETER.test(name)) {
    const script = others[0] === '-m' ? others.slice(1) : others;
    return !isOperand(script[0]) || runsWhatFollows(script);
  }
  if (!HAS_SUBCOMMANDS.test(name)) return RUNS_ITS_ARGUMENTS.test(name);
  const [subcommand] = others;
  if (subcommand === 'run' && RUNS_A_NAMED_SCRIPT.test(name))
    return SCRIPT_THAT_RUNS.test(others.slice(1).find(isOperand) ?? '');
  return !isOperand(subcommand) || SUBCOMMAND_THAT_RUNS.test(subcommand);
}

/** Gives the first words of an everyday command, which say what it does whatever follows. */
export function everydayStart(words: string[]): string[] | undefined {
  const [program = '', subcommand = '', script] = words;
  if (EVERYDAY_PROGRAM.test(program)) return [program];
  if (GOES_FURTHER.test(nameOf(program)) || runsWhatFollows(words)) return undefined;
  if (subcommand === 'run' && RUNS_A_NAMED_SCRIPT.test(program))
    return script && /^\w[\w:.-]*$/.test(script) ? [program, subcommand, script] : undefined;
  // What these add is a package from elsewhere, whose code runs.
  if (subcommand === 'add' && program !== 'git') return undefined;
  const isEveryday = HAS_SUBCOMMANDS.test(program) && EVERYDAY_SUBCOMMAND.test(subcommand);
  return isEveryday ? [program, subcommand] : undefined;
}

function isOperand(word: string | undefined): word is string {
  return !!word && !/^[-+]/.test(word);
}
