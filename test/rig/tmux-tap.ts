import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Account } from './account.js';

/**
 * Stands in front of the real tmux on an account's PATH. It records what the host-agent writes to
 * panes, and can make something go wrong at an exact moment.
 */
export class TmuxTap {
  constructor(private readonly account: Account) {
    const options = { env: account.env, encoding: 'utf8' } as const;
    const tmux = execFileSync('sh', ['-c', 'command -v tmux'], options).trim();
    const script = `#!/bin/sh
case "$*" in *load-buffer*) ;; *) exec ${tmux} "$@" ;; esac
cd "${account.home}/tap" && cat > "input.$$"
case "$(od -An -N1 -tx1 "input.$$")$(wc -c < "input.$$")" in
  *0d*" 1" | *0d1) kind=enter ;;
  *1b*" 1" | *1b1) kind=key ;;
  *1b*) kind=paste ;;
  *) kind=key ;;
esac
echo $kind >> writes
if [ $kind = enter ] && rm drop-enter 2>/dev/null; then exit 0; fi
${tmux} "$@" < "input.$$" || exit
echo >> written
if mv after-$kind hook 2>/dev/null; then TMUX_COMMAND=${tmux} HOST_AGENT=$PPID sh hook; fi
`;
    account.write('bin/tmux', script, 0o755);
    this.reset();
  }

  /** `paste`, `enter` or `key`, for each write since the last reset. */
  get writes(): string[] {
    const path = join(this.account.home, 'tap/writes');
    return existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  }

  reset(): void {
    rmSync(join(this.account.home, 'tap'), { recursive: true, force: true });
    this.account.write('tap/writes', '');
  }

  remove(): void {
    rmSync(join(this.account.home, 'bin/tmux'));
  }

  dropNextEnter(): void {
    this.account.write('tap/drop-enter', '');
  }

  afterNextPaste(tmuxArgs: string[]): void {
    // The pause lets the agent repaint, as it would have if this had come a moment sooner.
    this.account.write('tap/after-paste', `$TMUX_COMMAND '${tmuxArgs.join("' '")}'; sleep 1`);
  }

  /** The host-agent goes on only once this script has ended. */
  runAfterNextPaste(script: string): void {
    this.account.write('tap/after-paste', script);
  }

  /** The host-agent is the process that ran tmux. */
  killHostAgentAfter(write: 'paste' | 'enter'): void {
    this.account.write(`tap/after-${write}`, 'kill -KILL $HOST_AGENT');
  }
}
