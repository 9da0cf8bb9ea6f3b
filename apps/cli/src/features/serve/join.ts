import type { Credentials } from '#client';
import { Home } from '#config';
import { Refusal } from '#phrases';
import { enrol } from '../../../../host-agent/src/enrolment.js';
import { isRunning } from '../health/checks.js';
import { install as installHooks } from '../hooks/hook-settings.js';
import { print, remark } from '../../core/output.js';
import { agrees } from '../../core/question.js';
import { runHost } from './servers.js';
import { install, installedParts } from '../service/services.js';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';

const home = new Home();

export async function join(invitation: Credentials, yes = false): Promise<void> {
  await assertNotBeneathWorker();
  if (!installedParts().includes('host') && (await isRunning('host')))
    throw new Refusal('host-agent-running', { home: home.root });
  const { name, url } = await enrol(home, invitation);
  print(`This is now host ${name} of ${url}.`);

  if (
    yes ||
    (await agrees(
      "Add agentmesh's hook to your agents' settings, which some need in order to be steered?",
    ))
  )
    // The invitation is used up by now, so a settings file that cannot be read must not end the rest.
    await installHooks().catch((error: Error) => remark(error.message));
  if (yes || (await agrees('Keep the host-agent running as a service, through logout and reboot?')))
    return print(await install('host'));
  remark('Running it here, until Ctrl-C. `agentmesh service install` makes it a service.');
  await runHost();
}
