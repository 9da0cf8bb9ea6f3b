import { basename } from 'node:path';
import { nodeProgram, shellQuoted } from '#processes';

/** A profile may print anything, so each line that is meant for us starts with one of these. */
export const MARKERS = {
  environment: 'agentmesh-environment:',
  command: 'agentmesh-command:',
  definition: 'agentmesh-definition:',
  versions: 'agentmesh-versions:',
  end: 'agentmesh-end:',
};

/** Every agent answers this at once, and changes nothing. */
export const HARMLESS_FLAG = '--version';

const PRINT_ENVIRONMENT = `console.log(); console.log("${MARKERS.environment}" + JSON.stringify(process.env))`;
const END = `echo; echo ${MARKERS.end}`;

/** Version managers such as mise set the PATH only when a prompt is about to be drawn. */
const BEFORE_A_PROMPT: Record<string, string> = {
  bash: 'for hook in "${PROMPT_COMMAND[@]}"; do eval "$hook"; done',
  fish: 'emit fish_prompt',
  zsh: 'for hook in $precmd_functions; do $hook; done',
};

/** bash, zsh and fish all understand this, so it suits a shell that is not known yet. */
export function whichShellScript(): string {
  return `${printing()}; echo "${MARKERS.versions}$FISH_VERSION:$ZSH_VERSION"; ${END}\n`;
}

/**
 * The script prints the environment, and traces what each command runs if that is an alias. A function
 * can do anything, so it is called only when there is no program of its name. It may load a version
 * manager, so the environment is printed again.
 */
export function scriptFor(shell: string, commands: readonly string[]): string {
  const name = basename(shell);
  const tracing =
    name === 'fish' ? tracingInFish : /^(ba|z|da|k|mk|a)?sh$/.test(name) && tracingInSh;
  if (!tracing) return `${printing()}; ${END}`;
  const traces = [...new Set(commands)]
    .filter((command) => /^\w[\w.-]*$/.test(command))
    .map((command) => `echo; echo ${MARKERS.command}${command}${tracing(command)}`);
  return [BEFORE_A_PROMPT[name] ?? '', printing(), ...traces, END].join('\n');
}

function tracingInSh(command: string): string {
  return `
    if { alias ${command} || { command -v ${command} && ! (unset -f ${command}; command -v ${command}); }; } >/dev/null 2>&1
    then (PS4='+ '; set -x; eval '${command} ${HARMLESS_FLAG}'; set +x; ${printing()})
    fi`;
}

function tracingInFish(command: string): string {
  return `
    if functions -q ${command}
      if not command -q ${command}; or functions ${command} | string match -qr -- '--description .?alias'
        functions ${command} | string replace -r '^' ${MARKERS.definition}
        set -g fish_trace 1; ${command} ${HARMLESS_FLAG}; set -e fish_trace
        ${printing()}
      end
    end`;
}

function printing(): string {
  return [nodeProgram(), '-e', PRINT_ENVIRONMENT].map(shellQuoted).join(' ');
}
