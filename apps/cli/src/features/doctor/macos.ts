import { processes } from '#processes';
import { installedServices } from '../service/services.js';
import { absent, type Finding } from './finding.js';

export function checkMacos(): Finding[] {
  return process.platform === 'darwin' ? [...checkProcesses(), ...checkLocalNetwork()] : [];
}

function checkProcesses(): Finding[] {
  if (processes.launch(process.pid)) return [];
  return [
    absent(
      'processes',
      "A worker's environment cannot be read, so a takeover does not keep it, and one with a folder of its own is not found.",
      'Install agentmesh again, with its optional packages.',
    ),
  ];
}

/** A command run from Terminal or over SSH is exempt, so `doctor` itself cannot put this to the test. */
function checkLocalNetwork(): Finding[] {
  if (!installedServices().some(({ supervisor }) => supervisor === 'launchd')) return [];
  return [
    absent(
      'local network',
      'From macOS 15, a service may be kept from a hub, a model or a Redis on your own network, which this terminal can reach.',
      'If so, allow node in System Settings > Privacy & Security > Local Network, and again after upgrading Node.',
    ),
  ];
}
