import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import which from 'which';
import { markFishAsUsed } from '../../../test/rig/fish.js';
import { scratchFolder } from '../../../test/rig/sandbox.js';
import { askLoginShell } from './login-shell.js';

const FISH = '.config/fish/config.fish';
const TOOLS = '我的 tools';
const TALK = `echo 'Welcome!'; printf '+ agent --version'; echo '-> a warning' >&2`;

/** The home has a program `agent`, in a folder that is on no PATH. */
async function ask(shell: string, files: Record<string, string>) {
  const home = scratchFolder('家 home');
  markFishAsUsed(home);
  const all = { ...files, [`${TOOLS}/agent`]: '#!/bin/sh\necho 1.0\n' };
  for (const [path, content] of Object.entries(all)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), `${content}\n`, { mode: 0o755 });
  }
  const own = { HOME: home, TMUX_TMPDIR: home, SHELL: which.sync(shell), PATH: process.env.PATH! };
  const [login, other] = await askLoginShell(own, ['agent', 'other']);
  expect(other).toEqual({ env: expect.not.objectContaining({ PROXY: 'a b' }) });
  return { home, file: join(home, TOOLS, 'agent'), ...login!, words: login!.program };
}

const onPath = `export PATH="$HOME/${TOOLS}:$PATH"`;
const program = `"$HOME/${TOOLS}/agent"`;

it.each<[string, string, Record<string, string>]>([
  ['a talkative bash', 'bash', { '.bash_profile': `${onPath}; ${TALK}` }],
  ['a talkative zsh', 'zsh', { '.zshrc': `${onPath}; ${TALK}` }],
  ['a talkative fish', 'fish', { [FISH]: `status is-interactive; and ${onPath}; ${TALK}` }],
  ['a .bashrc that the profile does not read', 'bash', { '.bash_profile': '', '.bashrc': onPath }],
  ['a profile that leaves a daemon running', 'bash', { '.bash_profile': `${onPath}; sleep 20 &` }],
  ['a profile that asks a question', 'bash', { '.bash_profile': `read -p 'Update? '; ${onPath}` }],
  [
    'a bash that becomes fish',
    'bash',
    {
      '.bash_profile': '[[ $- == *i* ]] && exec fish',
      [FISH]: `status is-interactive; and alias agent '${program}'`,
    },
  ],
  ['a bash that becomes zsh', 'bash', { '.bash_profile': 'exec zsh', '.zshrc': onPath }],
  ['a zsh that becomes tmux', 'zsh', { '.zshrc': `[ -z "$TMUX" ] && exec tmux; ${onPath}` }],
  [
    'a fish that becomes tmux',
    'fish',
    { [FISH]: `${onPath}; status is-interactive; and exec tmux` },
  ],
  [
    'a bash that becomes something unknown',
    'bash',
    { '.bash_profile': `${onPath}; [[ $- == *i* ]] && exec false` },
  ],
  ['a hook of the prompt in bash', 'bash', { '.bash_profile': `PROMPT_COMMAND='${onPath}'` }],
  [
    'a hook of the prompt in zsh',
    'zsh',
    { '.zshrc': `hook() { ${onPath} }; precmd_functions+=hook` },
  ],
  [
    'a hook of the prompt in fish',
    'fish',
    { [FISH]: `function hook --on-event fish_prompt; ${onPath}; end` },
  ],
  ['a function in bash', 'bash', { '.bash_profile': `agent() { exec ${program} "$@"; }` }],
  ['a function in fish', 'fish', { [FISH]: `function agent; ${program} $argv; end` }],
  [
    'a version manager that loads on first use',
    'zsh',
    { '.zshrc': `agent() { unset -f agent; ${onPath}; agent "$@" }` },
  ],
])('finds a program through %s', async (_, shell, files) => {
  const { words, file } = await ask(shell, files);
  expect(words).toEqual([file]);
});

it.each([
  ['bash', '.bash_profile'],
  ['zsh', '.zshrc'],
  ['fish', FISH],
])('gives the variables and arguments of an alias in %s', async (shell, profile) => {
  const alias = `alias agent='PROXY="a b" FOLDER=~/work agent --model "big one"'`;
  const { words, args, env, file, home } = await ask(shell, {
    // fish would call its own function again.
    [profile]: `${TALK}; ${onPath}; ${shell === 'fish' ? alias.replace(' agent --', ' command agent --') : alias}`,
  });
  expect([words, args]).toEqual([[file], ['--model', 'big one']]);
  expect(env).toMatchObject({ PROXY: 'a b', FOLDER: join(home, 'work') });
});

it.each([
  ['bash', '.bash_profile', 'agent() { touch ~/called; }'],
  ['fish', FISH, 'function agent; touch ~/called; end'],
])('calls no function in %s when there is a program of its name', async (shell, profile, text) => {
  const { words, file, home, isShadowed } = await ask(shell, { [profile]: `${onPath}; ${text}` });
  expect([words, existsSync(join(home, 'called')), isShadowed]).toEqual([[file], false, true]);
});

it.each([
  ['bash', '.bash_profile', `alias agent='touch ~/called; echo install'`],
  ['bash', '.bash_profile', `alias agent='touch ~/called agent@machine ~/agent agent'`],
  ['zsh', '.zshrc', 'agent() { touch ~/called; echo "agent $1"; }'],
  ['fish', FISH, `alias agent 'touch ~/called; echo'`],
])('takes nothing else of that name for the agent, and runs none: %s %s %s', async (...given) => {
  const [shell, profile, text] = given;
  const { words, home } = await ask(shell, { [profile]: text });
  expect([words, existsSync(join(home, 'called'))]).toEqual([undefined, false]);
});

it.each([
  ['nice -n 5 agent --yolo -p agent', ['nice', '-n', '5', 'agent'], ['--yolo', '-p', 'agent']],
  ['env -u KEY -C ~/.agent agent -v', ['env', '-u', 'KEY', '-C', '.agent', 'agent'], ['-v']],
  ['node ~/agent-cli/main.js --yolo', ['node', 'main.js'], ['--yolo']],
  ['true --yolo -m big-agent', ['agent'], []],
  ['tmux new -A -s agent agent', ['agent'], []],
])("tells the agent's own arguments from those before it in `%s`", async (alias, before, own) => {
  const { words, args } = await ask('zsh', { '.zshrc': `${onPath}; alias agent='${alias}'` });
  expect([words!.map((word) => basename(word)), args]).toEqual([before, own]);
});

it.each([
  ['bash', '.bash_profile', 'true && KEY=$(echo s3) HERE=~/work agent -m $MODEL'],
  ['zsh', '.zshrc', 'true && KEY=$(echo s3) HERE=~/work agent -m $MODEL'],
  ['fish', FISH, 'set -lx KEY (echo s3); HERE=~/work command agent -m $MODEL'],
])('lets %s work out an alias that is more than words', async (shell, profile, alias) => {
  const { words, args, env, file, home } = await ask(shell, {
    [profile]: `${onPath}; export MODEL=big; alias agent='${alias}'`,
  });
  expect([words, args, env.KEY]).toEqual([[file], ['-m', 'big'], 's3']);
  expect(env.HERE).toBe(join(home, 'work'));
});

it('leaves the history alone when a hook of the prompt saves it', async () => {
  const files = { '.bash_profile': `PROMPT_COMMAND='history -w'`, '.bash_history': 'make' };
  const { home } = await ask('bash', files);
  expect(readFileSync(join(home, '.bash_history'), 'utf8')).toBe('make\n');
});

it('gives the environment, and no program, when the alias leads nowhere', async () => {
  const { words, env } = await ask('zsh', { '.zshrc': 'export KEPT=yes; alias agent=~/gone' });
  expect([words, env.KEPT]).toEqual([undefined, 'yes']);
});

it('does without the interactive part of a profile when that hangs', async () => {
  const { words, file } = await ask('zsh', { '.zprofile': onPath, '.zshrc': 'sleep 600' });
  expect(words).toEqual([file]);
});
