import type { HubClient } from '#client';
import { Home } from '#config';
import { getHealth } from '#features/health';
import { getMe } from '#features/people';
import { testModel } from '#features/settings';
import { phrase, Refusal } from '#phrases';
import { PROTOCOL_VERSION } from '#protocol';
import { savedEnrolment } from '../../../../host-agent/src/enrolment.js';
import { connect } from '../../core/hub.js';
import { checkDatabases } from './databases.js';
import { absent, failed, ok, refused, type Finding } from './finding.js';

export async function checkHub(): Promise<Finding[]> {
  return [...(await askHub()), ...checkDatabases()];
}

async function askHub(): Promise<Finding[]> {
  try {
    const { hub, isHost } = connectAsPersonOrHost();
    const { version, protocol, queue, store } = await hub.call(getHealth);
    if (protocol !== PROTOCOL_VERSION)
      throw new Refusal(protocol > PROTOCOL_VERSION ? 'upgrade-here' : 'upgrade-hub');
    // A damaged store may not even hold the token, so nothing more is asked.
    if (store) throw new Refusal('store-damaged-there');
    const me = isHost ? undefined : await hub.call(getMe);
    return [
      ok('hub', `${hub.credentials.url}, version ${version}${me ? `, as ${me.name}` : ''}`),
      queue.state === 'up'
        ? ok('queue', queue.backend)
        : refused('queue', Refusal.from(queue.problem ?? phrase('redis-down'))),
      ...(me?.role === 'admin' ? [await checkModel(hub)] : []),
    ];
  } catch (error) {
    return [refused('hub', error)];
  }
}

/** A host where nobody has logged in can still ask how its hub is. */
function connectAsPersonOrHost(): { hub: HubClient; isHost?: boolean } {
  try {
    return { hub: connect() };
  } catch (error) {
    const enrolment = savedEnrolment(new Home());
    if (!enrolment || enrolment.local) throw error;
    return { hub: connect(enrolment), isHost: true };
  }
}

function checkModel(hub: HubClient): Promise<Finding> {
  return hub.call(testModel).then(
    ({ ms }) => ok('model', `routed a request in ${ms} ms`),
    (error: unknown) =>
      Refusal.reasonFor(error).key === 'no-model'
        ? absent(
            'model',
            'None is set, so chat works by command only.',
            'Set messenger.model and messenger.api_key at the hub.',
          )
        : failed(
            'model',
            (error as Error).message,
            "Check the hub's messenger.model, messenger.base_url and messenger.api_key.",
          ),
  );
}
