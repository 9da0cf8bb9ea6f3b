import { basename } from 'node:path';
import { nodeProgram, shellQuoted } from '#processes';

/** A profile may print anything, so each line that is meant for us starts with one of these. */
export const MARKERS = {
  environment: 'agentmesh-environment:',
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
  zsh: 'for hook in $precmd_functions; do $hook; done',
};

/** bash, zsh and fish all understand this, so it suits a shell that is not known yet. */
export function whichShellScript(): string {
  return `${printing()}; echo "${MARKERS.versions}$FISH_VERSION:$ZSH_VERSION"; ${END}\n`;
}

/**
 * The script prints the environment, and traces what `command` runs if that is an alias. A function
 * can do anything, so it is called only when there is no program of its name. It may load a version
 * manager, so the environment is printed again.
 */
export function scriptFor(shell: string, command: string | undefined): string {
  const name = basename(shell);
  const isTraced = command !== undefined && /^\w[\w.-]*$/.test(command);
  const call = `${command} ${HARMLESS_FLAG}`;
  if (name === 'fish') {
    const trace = `
      if functions -q ${command}
        if not command -q ${command}; or functions ${command} | string match -qr -- '--description .?alias'
          functions ${command} | string replace -r '^' ${MARKERS.definition}
          set -g fish_trace 1; ${call}; set -e fish_trace
          ${printing()}
        end
      end`;
    return ['emit fish_prompt', printing(), isTraced ? trace : '', END].join('\n');
  }
  if (!/^(ba|z|da|k|mk|a)?sh$/.test(name)) return `${printing()}; ${END}`;
  const trace = `
    if { alias ${command} || { command -v ${command} && ! (unset -f ${command}; command -v ${command}); }; } >/dev/null 2>&1
    then (PS4='+ '; set -x; eval '${call}'; set +x; ${printing()})
    fi`;
  return [BEFORE_A_PROMPT[name] ?? '', printing(), isTraced ? trace : '', END].join('\n');
}

function printing(): string {
  return [nodeProgram(), '-e', PRINT_ENVIRONMENT].map(shellQuoted).join(' ');
}
