import { basename } from 'node:path';
import { nodeProgram, shellQuoted } from '#processes';

/** A profile may print anything, so each line that is meant for us starts with one of these. */
export const MARKERS = {
  environment: 'agentmesh-environment:',
  command: 'agentmesh-command:',
  versions: 'agentmesh-versions:',
  end: 'agentmesh-end:',
};

/** Every agent answers this at once, and changes nothing. */
export const HARMLESS_FLAG = '--version';

const PRINT_ENVIRONMENT = `console.log(); console.log("${MARKERS.environment}" + JSON.stringify(process.env))`;
const END = `echo; echo ${MARKERS.end}`;

/** Version managers such as mise set the PATH only when a prompt is about to be drawn. */
const BEFORE_A_PROMPT: Record<string, string> = {
  // A hook that saves the history would write this shell's, which is empty, over the person's.
  bash: 'enable -n history; for hook in "${PROMPT_COMMAND[@]}"; do eval "$hook"; done',
  fish: 'emit fish_prompt',
  zsh: 'for hook in $precmd_functions; do $hook; done',
};

/** bash, zsh and fish all understand this, so it suits a shell that is not known yet. */
export function whichShellScript(): string {
  return `${printing()}; echo "${MARKERS.versions}$FISH_VERSION:$ZSH_VERSION"; ${END}\n`;
}

/** The script prints the environment, and the alias or function that each command is, if any. */
export function definitionsScript(shell: string, commands: readonly string[]): string {
  return scriptFor(shell, commands, {
    sh: (command) => `{ alias ${command} || typeset -f ${command}; } 2>/dev/null`,
    fish: (command) => `functions -q ${command}; and functions ${command}`,
  });
}

/** The script traces a call of each command, and prints the environment that this leaves. */
export function tracingScript(shell: string, commands: readonly string[]): string {
  return scriptFor(shell, commands, {
    sh: (command) =>
      `(PS4='+ '; set -x; eval '${command} ${HARMLESS_FLAG}'; set +x; ${printing()})`,
    fish: (command) =>
      `set -g fish_trace 1; ${command} ${HARMLESS_FLAG}; set -e fish_trace; ${printing()}`,
  });
}

function scriptFor(
  shell: string,
  commands: readonly string[],
  inEach: Record<'sh' | 'fish', (command: string) => string>,
): string {
  const name = basename(shell);
  const about = name === 'fish' ? inEach.fish : /^(ba|z|da|k|mk|a)?sh$/.test(name) && inEach.sh;
  if (!about) return `${printing()}; ${END}`;
  const parts = [...new Set(commands)]
    .filter((command) => /^\w[\w.-]*$/.test(command))
    .map((command) => `echo; echo ${MARKERS.command}${command}\n${about(command)}`);
  return [BEFORE_A_PROMPT[name] ?? '', printing(), ...parts, END].join('\n');
}

function printing(): string {
  return [nodeProgram(), '-e', PRINT_ENVIRONMENT].map(shellQuoted).join(' ');
}
