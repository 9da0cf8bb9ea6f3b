import { JEST, makeScratch, prepareRig, runSandboxed } from './sandbox.mjs';
import { installFromCondaForge } from './setup.mjs';

/** The oldest tmux that is supported, and the newest that conda-forge has. */
const TMUX_PACKAGES = ['tmux=3.2a', 'tmux=3.6a'];

prepareRig();
const programs = TMUX_PACKAGES.map(installFromCondaForge);
const missing = TMUX_PACKAGES.filter((_, index) => !programs[index]);
if (missing.length > 0) {
  const warn = () =>
    console.error(
      `\nNOT RUN: the tests on ${missing.join(' and ')}, which micromamba must install from conda-forge.\n`,
    );
  warn();
  if (process.env.CI) process.exit(1);
  process.on('exit', warn);
}
const AGENTMESH_TEST_TMUX = [...programs, process.env.AGENTMESH_TEST_TMUX]
  .filter(Boolean)
  .join(':');
const args = process.argv.slice(2);
await runSandboxed([...JEST, ...args.filter((arg) => arg !== '--as-macos')], makeScratch(), {
  AGENTMESH_TEST_TMUX,
  ...(args.includes('--as-macos') && { AGENTMESH_TEST_MACOS: '1' }),
});
