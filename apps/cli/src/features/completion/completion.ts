import tab from '@bomb.sh/tab';
import describeTo from '@bomb.sh/tab/commander';
import type { Command } from 'commander';
import { settingKeys } from '#config';
import { listHosts } from '#features/hosts';
import { listSessions } from '#features/sessions';
import { snippet } from '#text';
import { connect } from '../../core/hub.js';

type Suggestion = [value: string, description: string];

/** Each key is the name of an argument. */
const SUGGESTIONS: Record<string, (() => Promise<Suggestion[]>) | undefined> = {
  session: async () =>
    (await connect().call(listSessions, { limit: 200 })).items.map(({ handle, name }) => [
      handle,
      snippet(name, 40),
    ]),
  host: async () => (await connect().call(listHosts)).map(({ name, status }) => [name, status]),
  key: async () =>
    settingKeys()
      .filter((key) => !key.includes('*'))
      .map((key) => [key, '']),
};

/** bash takes a colon for the end of a word, and would repeat the host before a session. */
const BASH_COLONS = `__agentmesh_words() {
  local cur
  __agentmesh_complete
  _get_comp_words_by_ref -n : cur
  __ltrim_colon_completions "$cur"
}
complete -F __agentmesh_words agentmesh`;

/** zsh takes a colon for the start of a description. The last line is the library's own, and needs its colon. */
const ZSH_COLONS = `__agentmesh_escaped() { agentmesh "$@" | sed '$!s/:/\\\\:/g' }`;

export function printScript(shell: string): void {
  tab.setup('agentmesh', shell === 'zsh' ? '__agentmesh_escaped' : 'agentmesh', shell);
  if (shell === 'zsh') console.log(ZSH_COLONS);
  if (shell === 'bash') console.log(BASH_COLONS);
}

/** The shell's script calls this with the words typed so far. */
export async function complete(program: Command, words: string[]): Promise<void> {
  // The library adds a pair of its own, which would have to be loaded for every command.
  Object.assign(program, {
    commands: program.commands.filter((each) => !each.name().startsWith('complet')),
  });
  describeTo(program, { completionCommandName: 'completion' });
  const typed = tab.commands.get(words.slice(0, 2).join(' ')) ?? tab.commands.get(words[0] ?? '');
  for (const [name, argument] of typed?.arguments ?? []) {
    // With no hub there is simply nothing to suggest.
    const suggestions = await SUGGESTIONS[name]?.().catch(() => []);
    if (suggestions)
      argument.handler = (suggest) => suggestions.forEach((each) => suggest(...each));
  }
  tab.parse(words);
}
