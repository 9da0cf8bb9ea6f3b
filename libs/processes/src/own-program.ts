import { existsSync, realpathSync } from 'node:fs';
import { makeFolderFor, type Home } from '#config';
import { shellQuoted } from './shell-quoted.js';

export const LEAST_NODE = '20.20';
const VERSION = /\d+\.\d+\.\d+(?:_\d+)?/;

/** Returns a Node to run now. This process's own may have been removed by an upgrade since it started. */
export function nodeProgram(): string {
  // Homebrew keeps this link through upgrades, which leave an old Node without its libraries.
  const linked = process.execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return [linked, process.execPath].find((path) => existsSync(path)) ?? 'node';
}

/**
 * Writes a script that runs this very `agentmesh`, and returns its path. Whatever stores a command
 * names that, since the paths of Node and of its packages hold a version under most version managers.
 */
export async function writeLauncher(home: Home): Promise<string> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  const script = launcherScript(nodeProgram(), realpathSync(process.argv[1]!));
  makeFolderFor(home.launcher);
  await writeFileAtomic(home.launcher, script, { mode: 0o700 });
  return home.launcher;
}

function launcherScript(node: string, script: string): string {
  const isRecent = `process.exit(+(process.versions.node.localeCompare("${LEAST_NODE}", "en", { numeric: true }) < 0))`;
  return `#!/bin/sh
# Hooks, services and MCP registrations start agentmesh through this, to outlast an upgrade of Node.
node=${shellQuoted(node)}
script=${shellQuoted(script)}
if ! [ -x "$node" ]; then
  for node in "$(command -v node)" ${inAnyVersion(node)} /opt/homebrew/bin/node /usr/local/bin/node ''; do
    "$node" -e ${shellQuoted(isRecent)} </dev/null >/dev/null 2>&1 && break
  done
  [ -n "$node" ] || { echo 'agentmesh: Install Node ${LEAST_NODE} or later.' >&2; exit 127; }
  PATH=$PATH:\${node%/*}
fi
if ! [ -f "$script" ]; then
  for other in ${inAnyVersion(script)}; do
    [ "$script" -nt "$other" ] || script=$other
  done
fi
[ -f "$script" ] && exec "$node" "$script" "$@"
other=$(command -v agentmesh) && ! [ "$other" -ef "$0" ] && exec "$other" "$@"
echo 'agentmesh: It was removed. Install it again.' >&2
exit 127
`;
}

/** Returns a shell pattern for the same file in the version manager's other versions. */
function inAnyVersion(path: string): string {
  return path.split(VERSION).map(shellQuoted).join('*');
}
